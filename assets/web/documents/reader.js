// One document to read: its record, its marked text, its topics and the documents like it.

import { Echoes } from "../salience/echoes.js";
import { component, whenChanged } from "../shared/component.js";
import { fill, focusAround, html } from "../shared/dom.js";
import { linkByPointing, passageView } from "../shared/passage.js";
import { roving } from "../shared/roving.js";
import { takeLostFocus, topicButton } from "./parts.js";
/** @import { Passage } from "../shared/passage.js" */
/** @import { Topic } from "./parts.js" */

/**
 * @typedef {object} Reading
 * @property {string} id
 * @property {Passage} passage
 * @property {string} authors
 * @property {string[]} facts The year, the journal and the like.
 * @property {{address: string, text: string} | null} link
 * @property {[name: string, value: string][]} columns
 * @property {string[]} keywords As they were imported.
 * @property {{phrase: string, sources: {id: string, title: string}[]}[]} suggested One with sources is not in the text.
 * @property {string[]} keyphrases
 * @property {number[][]} lists The places of the listed keyphrases at each step of α, or just one list.
 * @property {number} alpha
 * @property {string} colour Of the keyphrases' method.
 * @property {(Topic & {share: number})[]} topics
 * @property {{id: string, title: string, byline: string, shared: string[]}[]} similar
 */

/** @typedef {(clicked: object) => void} Send */

export default component("reader", (root, python) => {
  /** @type {Send} */
  const send = (clicked) => python.send("clicked", clicked);
  /** @type {string | undefined} */
  let shown;
  linkByPointing(root);
  /** @type {{echoes: Echoes, move: (alpha: number) => void} | undefined} */
  let live;

  /** @param {Reading} reading */
  function draw(reading) {
    const hadFocus = root.contains(focusAround(root));
    const view = passageView(reading.passage, (place) => send({ concept: reading.keyphrases[place] }));
    const text = article(reading, view.element);
    const echoes = new Echoes(reading.alpha);
    const listed = keyphrases(reading, send, view.mark, (alpha) => {
      echoes.expect(alpha);
      python.send("alpha", alpha);
    });
    live = { echoes, move: listed.move };
    root.style.setProperty("--tint", reading.colour);
    fill(root, text, html("div", { class: "beside" }, listed.element, suggested(reading, send), topics(reading, send), similar(reading, send)));
    if (hadFocus) text.focus({ preventScroll: true });
    else takeLostFocus(text);
    if (shown !== reading.id) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    shown = reading.id;
  }
  // A rerun in which only α has changed must not cut off a drag.
  const redraw = whenChanged(draw, (reading) => JSON.stringify({ ...reading, alpha: null }));
  return (/** @type {Reading} */ reading) => {
    redraw(reading);
    if (live?.echoes.isNews(reading.alpha)) live.move(reading.alpha);
  };
});

/** @type {(reading: Reading, passage: HTMLElement) => HTMLElement} */
function article({ id, authors, facts, link, columns, keywords }, passage) {
  const address = link && html("a", { href: link.address, target: "_blank", rel: "noopener noreferrer" }, link.text);
  const record = html(
    "div",
    { class: "record" },
    authors !== "" && html("p", { class: "authors", dir: "auto" }, authors),
    html("p", { class: "facts" }, facts.map((fact) => html("span", { dir: "auto" }, fact)), address),
  );
  const body = passage.querySelector(".body");
  body?.removeAttribute("tabindex"); // It is whole here, and does not scroll.
  body?.before(record);
  return html(
    "article",
    { tabindex: -1, "aria-label": `Document ${id}` },
    passage,
    keywords.length > 0 && html("p", { class: "keywords", dir: "auto" }, html("b", {}, "Keywords, as imported "), keywords.join("; ")),
    html(
      "details",
      {},
      html("summary", {}, "The whole record"),
      html("dl", {}, [["id", id], ...columns].flatMap(([name, value]) => [html("dt", {}, name), html("dd", { dir: "auto" }, value)])),
    ),
  );
}

/** @type {(title: string, list: HTMLElement, ...after: (HTMLElement | false)[]) => HTMLElement | false} */
function section(title, list, ...after) {
  return list.children.length > 0 && html("section", {}, html("h4", {}, title), roving(list), ...after);
}

/**
 * The keyphrases, with a slider that re-ranks them and their marks if α moves them.
 * @param {Reading} reading
 * @param {Send} send
 * @param {ReturnType<typeof passageView>["mark"]} mark
 * @param {(alpha: number) => void} onRelease
 */
function keyphrases({ keyphrases: phrases, lists, alpha: opening }, send, mark, onRelease) {
  const chips = html("div");
  const value = html("output");
  const slider = html("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": "α" });

  /** @param {number} alpha */
  function move(alpha) {
    const listed = lists[Math.round(alpha * (lists.length - 1))];
    const chip = (/** @type {number} */ place) =>
      html("li", {}, html("button", { "data-id": place, dir: "auto", title: "List the documents that mention it", onclick: () => send({ concept: phrases[place] }) }, phrases[place]));
    fill(chips, roving(html("ul", { class: "chips" }, listed.map(chip))));
    mark((place) => listed.includes(place) && { title: `List the documents that mention “${phrases[place]}”` });
    slider.value = String(alpha);
    value.textContent = `α = ${alpha.toFixed(2)}`;
  }
  slider.addEventListener("input", () => move(slider.valueAsNumber));
  slider.addEventListener("change", () => onRelease(slider.valueAsNumber));
  move(opening);
  const ends = html("small", {}, html("span", {}, "Common"), value, html("span", {}, "Special"));
  const element = phrases.length > 0 && html("section", {}, html("h4", {}, "Keyphrases"), lists.length > 1 && html("div", { class: "alpha" }, slider, ends), chips);
  return { element, move };
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function suggested(reading, send) {
  const rows = reading.suggested.map(({ phrase, sources }) =>
    html(
      "li",
      {},
      html("span", { dir: "auto" }, phrase),
      sources.length > 0 &&
        html("small", {}, "Not in the text. A keyword of:", sources.map(({ id, title }) => html("button", { class: "source", dir: "auto", title, onclick: () => send({ document: id }) }, title))),
    ),
  );
  return rows.length > 0 && html("section", {}, html("h4", {}, "Keywords that keyx suggests, not the authors’"), html("ul", { class: "suggested" }, rows));
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function topics(reading, send) {
  const rows = reading.topics.map((topic) =>
    html("li", {}, topicButton(topic, (place) => send({ topic: place })), html("span", {}, `${Math.round(100 * topic.share)}%`)),
  );
  return section("Topics", html("ul", { class: "shares" }, rows));
}

/** @type {(reading: Reading, send: Send) => HTMLElement | false} */
function similar(reading, send) {
  const rows = reading.similar.map(({ id, title, byline, shared }) =>
    html(
      "li",
      {},
      html("button", { class: "heading", dir: "auto", onclick: () => send({ document: id }) }, title),
      byline !== "" && html("small", {}, byline),
      shared.length > 0 && html("small", { dir: "auto" }, html("b", {}, "Both: "), shared.join(" · ")),
    ),
  );
  const more = html("button", { class: "more", onclick: () => send({ like: reading.id }) }, "List more like this one");
  return section("Similar documents", html("ol", { class: "similar" }, rows), more);
}
