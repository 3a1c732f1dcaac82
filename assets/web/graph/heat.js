// A Plotly heat map whose rows and columns can be lit.

import { html } from "../shared/dom.js";
import { plotly } from "../shared/libraries.js";
import { PRINT, saveButtons, savePlot } from "../shared/print.js";
import { heatFigure } from "./heat_figure.js";
/**
 * @import { Theme } from "../shared/print.js"
 * @import { Column } from "./heat_figure.js"
 */

/**
 * @typedef {object} Shown Rows are known by their ids.
 * @property {number[]} order
 * @property {{text: string}[]} named
 * @property {number[][]} cells
 * @property {Column[]} columns
 * @property {string} sum
 * @property {number[]} lit
 * @property {number | null} column
 * @property {Theme} theme
 */

const ROWS_AT_FIRST = 10;

/**
 * Returns the element, and `show`.
 * @param {string} what
 * @param {{onCell: (id: number, column: number) => void, onLabel: (id: number) => void}} clicks
 */
export function heatView(what, { onCell, onLabel }) {
  const plot = html("div", { class: "plot" });
  const more = html("button", { class: "link", onclick: toggle });
  /** @param {string} format */
  const save = (format) => {
    const printed = figure(PRINT, null);
    savePlot(printed, { clientWidth: printed.layout.width, clientHeight: printed.layout.height }, format, `${what}-by-topics`);
  };
  const element = html("section", { class: `heat ${what}` }, plot, html("div", { class: "footing" }, more, saveButtons(`the heat map of ${what}`, save)));
  /** @type {Shown} */
  let latest;
  let [drawnAs, whole] = ["", false];

  /** The best rows. Lit ones that are not among them take the last places, so that no other row moves. */
  function rows() {
    const { order, lit } = latest;
    if (whole) return order;
    const kept = order.filter((id) => lit.includes(id)).slice(0, ROWS_AT_FIRST);
    const others = order.filter((id) => !kept.includes(id)).slice(0, ROWS_AT_FIRST - kept.length);
    return order.filter((id) => kept.includes(id) || others.includes(id));
  }

  /**
   * @param {Theme} theme
   * @param {number | null} room
   */
  function figure(theme, room) {
    const [{ order, named, cells, lit, ...rest }, ids] = [latest, rows()];
    const most = Math.max(...order.map((id) => Math.max(...cells[id])));
    const litRows = [...ids.keys()].filter((row) => lit.includes(ids[row]));
    return heatFigure({ ...rest, labels: ids.map((id) => named[id].text), cells: ids.map((id) => cells[id]), most, lit: litRows }, theme, room);
  }

  function toggle() {
    whole = !whole;
    draw();
  }

  async function draw() {
    const count = latest.order.length;
    element.hidden = count === 0;
    more.hidden = count <= ROWS_AT_FIRST;
    more.textContent = whole ? "Show fewer" : `Show ${count - ROWS_AT_FIRST} more`;
    if (!plot.clientWidth) return;
    plot.style.height = `${figure(latest.theme, plot.clientWidth).layout.height}px`;
    const Plotly = await plotly();
    if (!plot.clientWidth) return;
    const { data, layout } = figure(latest.theme, plot.clientWidth);
    const signature = JSON.stringify([data, layout]);
    if (signature === drawnAs) return;
    const fresh = !drawnAs;
    drawnAs = signature;
    const drawn = await Plotly.react(plot, data, layout, { displayModeBar: false, doubleClick: false });
    if (fresh) drawn.on("plotly_click", (/** @type {any} */ { points: [point] }) => onCell(rows()[point.y], point.x));
  }

  plot.addEventListener("click", (event) => {
    const tick = /** @type {any} */ (event.target).closest(".ytick");
    if (tick) onLabel(rows()[tick.__data__.x]);
  });
  new ResizeObserver(() => latest && requestAnimationFrame(draw)).observe(plot);
  return {
    element,
    /** @param {Shown} shown */
    show(shown) {
      latest = shown;
      draw();
    },
  };
}
