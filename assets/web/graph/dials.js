// The α slider and the window, above the graph.

import { Echoes } from "../salience/echoes.js";
import { html } from "../shared/dom.js";
/** @import { Scene, Window } from "./data.js" */

const WIDEST_WINDOW = 10;

/**
 * @typedef {object} Turns
 * @property {() => void} onDrag
 * @property {(alpha: number) => void} onAlpha When the slider is let go.
 * @property {(window: Omit<Window, "asPublished">) => void} onWindow
 */

/**
 * Returns the element; `alpha()`, which is null for a method that has none; and `update(data)`.
 * @param {Turns} turns
 */
export function dials({ onDrag, onAlpha, onWindow }) {
  /** @type {Echoes | undefined} */
  let echoes;
  let shownWindow = "";
  const [alphaText, sizeText] = [html("output"), html("output")];
  const alpha = html("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": "α" });
  const size = html("input", { type: "range", min: 2, "aria-label": "Window" });
  const skip = html("input", { type: "checkbox" });
  const alphaDial = html("label", { class: "dial alpha", title: "At 0, words that are common in the corpus count. At 1, words that are special to a topic." }, alphaText, html("small", {}, "common"), alpha, html("small", {}, "special"));
  const windowDial = html("label", { class: "dial", title: "Words this close are joined; 2 is side by side. It holds on every page." }, sizeText, size);
  const skipDial = html("label", { class: "skip" }, skip, "Count only candidate words");

  function write() {
    alphaText.textContent = `α = ${alpha.valueAsNumber.toFixed(2)}`;
    sizeText.textContent = `Window ${size.value}`;
  }
  alpha.addEventListener("input", () => {
    write();
    onDrag();
  });
  alpha.addEventListener("change", () => {
    echoes?.expect(alpha.valueAsNumber);
    onAlpha(alpha.valueAsNumber);
  });
  size.addEventListener("input", write);
  let keptSkip = true;
  for (const input of [size, skip]) input.addEventListener("change", () => onWindow({ size: size.valueAsNumber, overCandidates: skip.disabled ? keptSkip : skip.checked }));

  /** @param {Scene} data */
  function update(data) {
    alphaDial.hidden = data.alpha === null;
    windowDial.hidden = skipDial.hidden = !data.window;
    if (data.alpha !== null && (echoes?.isNews(data.alpha) ?? true)) {
      alpha.value = String(data.alpha);
      echoes = new Echoes(data.alpha);
    }
    // A rerun that knows nothing new of the window must not pull its slider back.
    if (data.window && JSON.stringify(data.window) !== shownWindow) {
      shownWindow = JSON.stringify(data.window);
      size.max = String(Math.max(WIDEST_WINDOW, data.window.size));
      size.value = String(data.window.size);
      keptSkip = data.window.overCandidates;
      skip.checked = keptSkip && !data.window.asPublished;
      skip.disabled = data.window.asPublished;
      skipDial.title = skip.disabled ? "“As published” is on in Method settings, and the papers count every token." : "Otherwise all other words and punctuation take up places in the window, as in the papers.";
    }
    write();
  }
  return { element: html("div", { class: "dials" }, alphaDial, windowDial, skipDial), alpha: () => (alphaDial.hidden ? null : alpha.valueAsNumber), update };
}
