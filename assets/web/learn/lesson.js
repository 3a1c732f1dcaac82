// The lesson's frame: the steps, the method, and the word that is followed.

import { themeOf } from "../graph/looks.js";
import { roomIn } from "../graph/picture.js";
import { fill, focusAround, html } from "../shared/dom.js";
import { methodColumns } from "./equations.js";
import { graphStep } from "./graph.js";
import { scoresStep } from "./scores.js";
import { preferenceStep, topicsStep } from "./topics.js";
import { walkStep } from "./walk.js";
import { candidatesStep, tagsStep } from "./words.js";
/**
 * @import { Attributes, Content } from "../shared/dom.js"
 * @import { Chosen, Lesson, Player, State, Step } from "./data.js"
 */

/** @type {[string, (state: State) => Step][]} */
const STEPS = [
  ["Tags", tagsStep],
  ["Candidates", candidatesStep],
  ["Graph", graphStep],
  ["Topics", topicsStep],
  ["Preference", preferenceStep],
  ["PageRank", walkStep],
  ["Phrase scores", scoresStep],
];
/**
 * A presenter's clicker sends Page Up and Page Down.
 * @type {Record<string, number>}
 */
const STEP_KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

// In pixels, with the lesson at the top of the window.
const ABOVE_GRAPH = 430;

/**
 * Returns the element, `update(data)` and `open(step)`. To the caller, steps count from 1.
 * @param {(phrase: string, method: string) => void} onWhy
 * @param {(step: number) => void} onStep
 */
export function lessonView(onWhy, onStep) {
  const chosen = { step: 0, method: 0, word: 0 };
  /** @type {Player} */
  const player = { frame: 0, playing: false };
  /** @type {HTMLElement} */
  const element = html("div", { class: "lesson", tabindex: -1, onkeydown, ontransitionend: (event) => event.target === element && draw() });
  /** @type {Lesson} */
  let data;
  let width = 0;
  new ResizeObserver(() => requestAnimationFrame(() => element.clientWidth !== width && draw())).observe(element);

  /** @param {KeyboardEvent & {target: Element}} event */
  function onkeydown(event) {
    const by = STEP_KEYS[event.key];
    if (!by || event.altKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    if (STEPS[chosen.step + by]) set({ step: chosen.step + by }, `step:${chosen.step + by}`);
    // A clicker cannot scroll, and a projector has no room for the page's title.
    element.scrollIntoView({ block: "start" });
  }

  /**
   * @param {Partial<Chosen>} changes
   * @param {string} [focus] The data-focus of what gets the keyboard, if that moves.
   */
  function set(changes, focus) {
    if ("step" in changes) player.playing = false;
    if (changes.step !== undefined && changes.step !== chosen.step) onStep(changes.step + 1);
    Object.assign(chosen, changes);
    draw(focus);
  }

  function controls() {
    /** @type {(name: keyof Chosen, place: number, attributes: Attributes, ...content: Content[]) => HTMLElement} */
    const choice = (name, place, attributes, ...content) =>
      html("button", { "data-focus": `${name}:${place}`, onclick: () => set({ [name]: place }), ...attributes }, ...content);
    const steps = STEPS.map(([name], place) => choice("step", place, { "aria-label": `${place + 1} ${name}`, "aria-current": place === chosen.step && "step" }, html("b", {}, place + 1), " ", html("span", {}, name)));
    const methods = data.methods.map((method, place) =>
      choice("method", place, { class: "chip", title: method.title, style: `--tint: ${method.colour}`, "aria-pressed": String(place === chosen.method) }, html("i"), method.label),
    );
    const options = data.words.map((text, id) => html("option", { value: id, selected: id === chosen.word }, text));
    /** @type {HTMLSelectElement} */
    const words = html("select", { "data-focus": "word", onchange: () => set({ word: Number(words.value) }) }, options.sort((a, b) => a.text.localeCompare(b.text)));
    /** @type {(label: string, by: number, look: string) => HTMLElement} */
    const turn = (label, by, look) =>
      html("button", { class: look, "data-focus": label, disabled: !STEPS[chosen.step + by], onclick: () => set({ step: chosen.step + by }) }, label);
    return [
      html("nav", { "aria-label": "Steps" }, steps),
      html(
        "div",
        { class: "choices" },
        html("label", {}, "Follow", words),
        html("div", { class: "methods", role: "group", "aria-label": "Method" }, methods),
        html("div", { class: "turn" }, turn("Back", -1, "plain"), turn("Next step", 1, "primary")),
      ),
    ];
  }

  /** @param {string} [focus] */
  function draw(focus) {
    width = element.clientWidth;
    if (!data || !width) return;
    const active = focusAround(element);
    clearTimeout(player.timer);
    const method = data.methods[chosen.method];
    /** @type {State} */
    const state = { data, method, word: chosen.word, player, room: roomIn(element, ABOVE_GRAPH), theme: themeOf(element), set, why: (phrase, of = method) => onWhy(phrase, of.name) };
    const { sentence, equation, stage, alike, parting } = STEPS[chosen.step][1](state);
    element.style.setProperty("--tint", method.colour);
    fill(
      element,
      controls(),
      html("p", { class: "sentence" }, sentence),
      equation,
      html("div", { class: "stage" }, stage),
      alike && html("p", { class: "alike" }, alike),
      parting && [html("h4", {}, "Where the methods part"), methodColumns(state, (each) => html("p", {}, parting(each)))],
    );
    if (!active) return;
    // All is drawn anew, so the keyboard's place is found again by name.
    /** @type {HTMLElement | null} */
    const same = element.querySelector(`[data-focus="${focus ?? active.dataset.focus}"]:enabled`);
    (same ?? element).focus({ preventScroll: true });
  }

  /** @param {Lesson} next */
  function update(next) {
    if (data?.layoutIdentity !== next.layoutIdentity) {
      // A change of window keeps the word; so does another document, if it has that word too.
      const kept = next.words.indexOf(data?.words[chosen.word]);
      chosen.word = kept >= 0 ? kept : next.followed;
      Object.assign(player, { frame: 0, playing: false });
    }
    if (!data) chosen.method = next.methods.findIndex((method) => method.name === "sr");
    data = next;
    draw();
  }

  /** @param {number} step */
  function open(step) {
    chosen.step = step - 1;
    player.playing = false;
    draw();
  }
  return { element, update, open };
}
