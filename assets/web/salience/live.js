// The α slider and all that follows it.

import { html } from "../shared/dom.js";
import { linkByPointing, passageView } from "../shared/passage.js";
import { rankChart, ROW, wordChart } from "./charts.js";
import { alphaAt, DRAGGED, standings, stepAt } from "./sweep.js";
/** @import { Sweep } from "./sweep.js" */

/**
 * @param {Sweep} data
 * @param {(id: number) => void} onPick
 */
function phraseList(data, onPick) {
  const isLearned = data.method === "learned";
  const rows = data.phrases.map((phrase, id) => {
    const [rank, corpus, topic] = [html("b"), html("i", { class: "corpus" }), html("i", { class: "topic" })];
    const button = html(
      "button",
      { "data-id": id, title: phrase.text, onclick: () => onPick(id) },
      rank,
      html("span", { class: "phrase" }, phrase.text),
      html("span", { class: "bar" }, corpus, topic),
    );
    return { item: html("li", {}, button), rank, corpus, topic };
  });
  // Under a vocabulary a list may be short, and of another length at each step.
  const lengthAt = (/** @type {number} */ step) => data.phrases.filter((phrase) => phrase.ranks[step] < data.top).length;
  const height = Math.max(...Array.from({ length: data.steps }, (_, step) => lengthAt(step))) * ROW;
  const heading = html("h4");
  const list = html("ol", { style: `height: ${height}px` }, rows.map((row) => row.item));
  const key = html("div", { class: "axis key" }, "Score from", html("i", { class: "corpus" }), "corpus", html("i", { class: "topic" }), "topic");
  return {
    element: html("div", { class: isLearned ? "list learned" : "list" }, heading, list, !isLearned && key),
    /** @param {number} step */
    show(step) {
      heading.textContent = `${isLearned ? "Learned" : "Salience Rank"}’s top ${lengthAt(step)}`;
      standings(data, step).forEach(({ rank, listed, corpus, topic }, id) => {
        const row = rows[id];
        row.item.style.transform = `translateY(${rank * ROW}px)`;
        row.item.inert = !listed;
        row.item.dataset.rank = row.rank.textContent = String(rank + 1);
        row.corpus.style.width = `${100 * corpus}%`;
        row.topic.style.width = `${100 * topic}%`;
      });
    },
    // Moving an element ends its animation, so the order for keyboards and screen readers follows later.
    settle() {
      const ordered = rows.map((row) => row.item).sort((a, b) => Number(a.dataset.rank) - Number(b.dataset.rank));
      if (ordered.some((item, i) => item !== list.children[i])) list.append(...ordered);
    },
  };
}

/**
 * Returns the element, and `move(alpha)`.
 * @param {Sweep} data
 * @param {number} opening The α to show first.
 * @param {{charts?: boolean, onRelease: (alpha: number) => void, onPick?: (phrase: string) => void}} options
 */
export function liveView(data, opening, { charts = true, onRelease, onPick }) {
  /** @param {number} id */
  const pick = (id) => onPick?.(data.phrases[id].text);
  const passage = passageView(data.passage, pick);
  const list = phraseList(data, pick);
  const views = [list, ...(charts && data.phrases.length ? [rankChart(data, pick), ...(data.words.length ? [wordChart(data)] : [])] : [])];
  const value = html("output");
  const slider = html("input", { type: "range", min: 0, max: 1, step: alphaAt(data, 1), "aria-label": "α" });
  let settling = 0;

  function show() {
    const step = stepAt(data, slider.valueAsNumber);
    value.textContent = `α = ${alphaAt(data, step).toFixed(2)}`;
    for (const view of views) view.show(step);
    passage.mark((id) => data.phrases[id].ranks[step] < data.top && { class: data.phrases[id].trend });
    dispatchEvent(new CustomEvent(DRAGGED, { detail: step }));
    clearTimeout(settling);
    settling = setTimeout(list.settle, 400);
  }
  slider.addEventListener("input", show);
  slider.addEventListener("change", () => onRelease(slider.valueAsNumber));

  /** @type {(side: string, name: string, meaning: string) => HTMLElement} */
  const end = (side, name, meaning) => html("div", { class: side }, html("b", {}, name), html("small", {}, meaning));
  /** @type {(name: string, meaning: string) => [HTMLElement, string]} */
  const trend = (name, meaning) => [html("i", { class: name }), meaning];
  passage.element.append(
    html("div", { class: "axis key trends" }, "As α grows:", trend("falls", "leaves"), trend("steady", "stays"), trend("rises", "enters")),
  );
  const why = data.left_out ? "The vocabulary leaves no phrase of this text." : "keyx finds no nouns that could make a keyphrase.";
  const empty = html("p", { class: "note" }, why);
  const element = html(
    "div",
    { class: `live${views.length > 1 ? " with-charts" : ""}` },
    html(
      "div",
      { class: "slider" },
      end("corpus", "Common in the corpus", "broad, for a general reader"),
      html("label", {}, value, slider),
      data.method === "learned" ? end("topic", "Special to this text", "what sets it apart") : end("topic", "Special to a topic", "narrow, for an expert"),
    ),
    passage.element,
    data.phrases.length ? views.map((view) => view.element) : empty,
  );
  linkByPointing(element);

  /** @param {number} alpha */
  function move(alpha) {
    slider.value = String(alpha);
    show();
  }
  move(opening);
  list.settle();
  return { element, move };
}
