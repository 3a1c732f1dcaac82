// A list of rows with bars; a click on one goes to Python. A rerun keeps the list's scroll and focus.

import { DRAGGED } from "../salience/sweep.js";
import { component, whenChanged } from "../shared/component.js";
import { fill, html } from "../shared/dom.js";
import { roving } from "../shared/roving.js";

/**
 * @typedef {{id: string | number, label: string, size: number, figure: string, note: string, colour: string, current: boolean}} Pick
 * @typedef {{heads: string[], picks: Pick[], height: number, explains: boolean, alpha: Along | null}} Picks `explains`: a click opens a dialog.
 * @typedef {{step: number, lists: [place: number, size: number][][]}} Along Which picks are listed at each step of α, and the step now.
 */

export default component("picks", (root, python) => {
  /** @param {Picks} data */
  function draw({ heads, picks, height, explains }) {
    const longest = Math.max(...picks.map((pick) => pick.size)) || 1;
    const rows = picks.map((pick) =>
      html(
        "button",
        { style: `--tint: ${pick.colour}`, title: pick.label, onclick: () => (explains ? python.explain({ id: pick.id }) : python.send("picked", { id: pick.id })) },
        html("span", { class: "label" }, html("span", {}, pick.label), pick.note !== "" && html("small", {}, pick.note)),
        html("span", { class: "bar" }, html("i", { style: `width: ${(100 * pick.size) / longest}%` })),
        pick.figure !== "" && html("span", { class: "figure" }, pick.figure),
      ),
    );
    fill(
      root,
      html("h4", {}, heads.map((head) => html("span", {}, head))),
      roving(html("ul", { style: `max-height: ${height}px` }, rows.map((row) => html("li", {}, row)))),
    );
  }
  const redraw = whenChanged(draw, (data) => JSON.stringify(data, (name, value) => (name === "current" ? undefined : value)));

  /** @type {Picks} */
  let latest;
  /** @type {number | undefined} The slider may be ahead of Python. */
  let dragged;
  function show() {
    const listed = latest.alpha?.lists[dragged ?? latest.alpha.step];
    const picks = listed?.map(([place, size]) => ({ ...latest.picks[place], size })) ?? latest.picks;
    redraw({ ...latest, picks, alpha: null });
    root.querySelectorAll("button").forEach((button, i) => button.setAttribute("aria-current", String(picks[i].current)));
  }
  /** @param {Event} event */
  function follow(event) {
    if (!root.isConnected) return removeEventListener(DRAGGED, follow);
    dragged = /** @type {CustomEvent<number>} */ (event).detail;
    show();
  }

  return (/** @type {Picks} */ data) => {
    latest = data;
    if (data.alpha) addEventListener(DRAGGED, follow);
    show();
  };
});
