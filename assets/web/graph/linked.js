// The graph, the text and the heat maps, around one selection.

import { fill, focusAround, found, html } from "../shared/dom.js";
import { saveButtons } from "../shared/print.js";
import { passageView } from "../shared/passage.js";
import { details, phraseButton } from "./details.js";
import { dials } from "./dials.js";
import { LINE_COLOUR, themeOf } from "./looks.js";
import { networkView } from "./network.js";
import { standingAt } from "./standing.js";
import { topicPanel } from "./topic_panel.js";
/**
 * @import { Python } from "../shared/component.js"
 * @import { Scene, Select, Selection, Standing } from "./data.js"
 */

const WORDS_MARKED = 10;
const TOPICS_BESIDE_GRAPH = 8;
const NOTHING = { words: [], edge: null, phrase: null, outsider: null };

/**
 * Returns the element, and `update(data)`, which keeps a selected word for as long as the text is the same.
 * @param {Python} python
 */
export function linkedViews({ send, explain: onWhy }) {
  /** @type {Scene} */
  let data;
  /** @type {ReturnType<typeof passageView>} */
  let passage;
  /** @type {Selection} */
  let selection = { ...NOTHING, topic: null };
  let listedAs = "";

  /** @type {Select} */
  function select({ word, edge, phrase, topic = selection.topic }) {
    selection = { ...NOTHING, topic };
    if (word !== undefined) Object.assign(selection, word < 0 ? { outsider: -1 - word } : { words: [word] });
    if (edge !== undefined) Object.assign(selection, { edge, words: [data.network.edges[edge].from, data.network.edges[edge].to] });
    if (phrase !== undefined) Object.assign(selection, { phrase, words: data.phrases[phrase].words.filter((each) => each !== null) });
    show();
    scrollToMark();
  }

  /** @param {number | null} topic */
  function chooseTopic(topic) {
    selection.topic = topic;
    show();
  }

  const network = networkView(select);
  const panel = topicPanel({ select, chooseTopic, onWhy });
  const controls = dials({ onDrag: show, onAlpha: (alpha) => send("alpha", alpha), onWindow: (window) => send("window", window) });
  /** @type {HTMLSelectElement} */
  const finder = html("select", { "aria-label": "Select a word", onchange: () => select(finder.value ? { word: Number(finder.value) } : {}) });
  const clear = html("button", { class: "clear", "aria-label": "Clear the selection", title: "Clear the selection (Escape)", onclick: () => select({ topic: null }) }, "×");
  const note = html("p", { class: "note" });
  const facts = html("div", { class: "details", "aria-live": "polite" });
  const strip = html("div", { class: "strip" }, facts, clear, html("div", { class: "tools" }, finder, saveButtons("the graph", network.save)));
  const [text, elsewhere, phrases] = [html("div"), html("p", { class: "elsewhere" }), html("div", { class: "phrases" })];
  /** @type {HTMLElement} */
  const element = html(
    "div",
    // The canvas and Plotly do not follow a change of theme by themselves.
    { class: "linked", ontransitionend: (event) => event.target === element && show() },
    controls.element,
    html("div", { class: "upper" }, html("div", {}, note, network.element), panel.words),
    strip,
    html("div", { class: "below" }, html("div", { class: "text" }, elsewhere, text, phrases), panel.phrases),
  );

  // A click on the canvas or on a heat map leaves the keyboard's focus outside the component.
  /** @param {KeyboardEvent} event */
  function onEscape({ key }) {
    if (!element.isConnected) document.removeEventListener("keydown", onEscape, true);
    else if (key === "Escape" && !document.querySelector('[role="dialog"]')) select({ topic: null });
  }
  document.addEventListener("keydown", onEscape, true);

  function show() {
    const [theme, standing] = [themeOf(element), standingAt(data, controls.alpha())];
    if (selection.phrase !== null && !standing.listed.includes(selection.phrase)) selection = { ...NOTHING, topic: selection.topic };
    const { words, topic, phrase, outsider } = selection;
    /** @param {number} each */
    const holds = (each) => words.length > 0 && words.every((word) => data.phrases[each].words.includes(word));
    const litPhrases = phrase === null ? standing.listed.filter(holds) : [phrase];
    network.show({ data, standing, selection, theme });
    panel.show({ selection, listed: standing.listed, litPhrases, theme });
    showText(standing, litPhrases);
    const focused = facts.contains(focusAround(element));
    fill(facts, details(data, standing, selection, { select, onWhy }));
    if (focused) finder.focus({ preventScroll: true });
    finder.value = words.length === 1 ? String(words[0]) : "";
    strip.classList.toggle("selected", words.length > 0 || outsider !== null || phrase !== null);
    clear.hidden = topic === null && !strip.matches(".selected");
  }

  /**
   * Marks the selected words, or at rest the best.
   * @param {Standing} standing
   * @param {number[]} litPhrases
   */
  function showText({ scores, listed }, litPhrases) {
    const { topic, outsider } = selection;
    const values = topic === null ? scores : data.wordHeat.bare.map((row) => row[topic]);
    const lit = outsider === null ? selection.words : [-1 - outsider];
    const marked = lit.length ? lit : [...values.keys()].sort((a, b) => values[b] - values[a]).slice(0, WORDS_MARKED);
    /** @param {number} word */
    const tint = (word) => (topic !== null && word >= 0 ? data.topics[topic].colour : (data.network.nodes[word]?.color ?? LINE_COLOUR));
    passage.mark((word) => marked.includes(word) && { class: lit.length > 0 && "lit", style: `--tint: ${tint(word)}` });
    // Of a long text, the part that is shown may lack the word or the phrase.
    const context = selection.phrase === null
      ? selection.words.map((word) => data.elsewhere[word]).find(Boolean)
      : (data.note || data.passage.note) && data.phrases[selection.phrase].context;
    elsewhere.hidden = !context;
    elsewhere.replaceChildren(...(context ? [`…${context[0]}`, html("mark", { class: "lit" }, context[1]), `${context[2]}…`] : []));
    if (listedAs !== `${data.identity} ${listed}`) {
      listedAs = `${data.identity} ${listed}`;
      const heading = listed.length ? `Top phrases for ${data.method}` : "keyx finds no nouns that could make a keyphrase.";
      fill(phrases, html("h4", {}, heading), listed.map((phrase, rank) => phraseButton(data.phrases[phrase], rank, onWhy)));
    }
    phrases.querySelectorAll(".chip").forEach((chip, rank) => chip.classList.toggle("lit", litPhrases.includes(listed[rank])));
  }

  function scrollToMark() {
    const body = found(".body", passage.element);
    const tops = [...body.querySelectorAll("mark")].filter((mark) => mark.matches(".lit")).map((mark) => mark.offsetTop - body.scrollTop);
    if (tops.length && !tops.some((top) => top >= 0 && top < body.clientHeight - 20)) body.scrollTop += tops[0] - 60;
  }

  /** @param {Scene} next */
  function update(next) {
    const same = data?.textIdentity === next.textIdentity;
    if (data?.identity !== next.identity) {
      // Edges and phrases are numbered anew by each method; words and topics are not.
      const words = same && selection.words.length === 1 ? selection.words : [];
      selection = { ...NOTHING, words, topic: same && selection.topic !== null && next.topics[selection.topic] ? selection.topic : null };
      panel.update(next);
    }
    data = next;
    if (!same) {
      passage = passageView(data.passage, (word) => select({ word }), true);
      text.replaceChildren(passage.element);
      const options = data.words.map((word, id) => html("option", { value: id }, word.text));
      finder.replaceChildren(html("option", { value: "" }, "Select a word"), ...options.sort((a, b) => a.text.localeCompare(b.text)));
    }
    element.classList.toggle("many-topics", data.topics.length > TOPICS_BESIDE_GRAPH);
    note.textContent = data.note;
    controls.update(data);
    show();
  }
  return { element, update };
}
