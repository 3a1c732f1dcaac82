// A figure of keyx/figures/drawing.py. A click on a mark goes to Python, and a rerun keeps the focus.

import { component, whenChanged } from "../shared/component.js";
import { fill, focusAround, html, svg } from "../shared/dom.js";
import { PRINT, saveButtons, saveDrawing } from "../shared/print.js";
import { roving } from "../shared/roving.js";

/**
 * @typedef {{tag: keyof SVGElementTagNameMap, attributes: Record<string, string | number>, text: string}} Shape
 * @typedef {{pick: unknown, hint: string[], shapes: Shape[], current: boolean, lights: number | null}} Mark
 * @typedef {{title: string, width: number, height: number, backdrop: Shape[], rows: Mark[][]}} Drawing
 * @typedef {Drawing & {name: string, explains: boolean}} Data `explains`: a click opens a dialog.
 */

/** @param {Shape[]} shapes */
const drawn = (shapes) => shapes.map(({ tag, attributes, text }) => svg(tag, attributes, text));

/** @param {Drawing} drawing */
function printed({ width, height, backdrop, rows }) {
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, color: PRINT.ink, "font-family": PRINT.font },
    svg("rect", { width, height, fill: PRINT.paper }),
    drawn([...backdrop, ...rows.flat().flatMap((mark) => mark.shapes)]),
  );
}

export default component("drawing", (root, python) => {
  const hint = html("div", { class: "hint", hidden: true, "aria-hidden": "true" });
  const marks = () => [...root.querySelectorAll("g")].filter((group) => group.matches("[role=button]"));

  /**
   * @param {Mark} [mark] Without one, nothing is pointed at.
   * @param {Element} [element]
   */
  function pointAt(mark, element) {
    for (const each of root.querySelectorAll("[data-light]")) each.classList.toggle("lit", each.getAttribute("data-light") === String(mark?.lights));
    hint.hidden = !mark;
    if (!mark || !element) return;
    fill(hint, mark.hint.map((line) => html("div", {}, line)));
    const [around, at] = [root.getBoundingClientRect(), element.getBoundingClientRect()];
    const left = Math.min(at.left - around.left + (at.width - hint.offsetWidth) / 2, around.width - hint.offsetWidth);
    const below = at.bottom + hint.offsetHeight < Math.min(around.bottom, innerHeight);
    hint.style.translate = `${Math.max(0, left)}px ${(below ? at.bottom + 4 : at.top - hint.offsetHeight - 4) - around.top}px`;
  }

  /**
   * @param {Mark} mark
   * @param {boolean} explains
   */
  function button(mark, explains) {
    const onclick = () => (explains ? python.explain({ id: mark.pick }) : python.send("picked", { id: mark.pick }));
    const element = svg("g", { role: "button", "aria-description": mark.hint.join(". "), "aria-current": String(mark.current), onclick }, drawn(mark.shapes));
    element.onpointerenter = () => pointAt(mark, element);
    element.onfocus = () => element.matches(":focus-visible") && pointAt(mark, element);
    element.onpointerleave = element.onblur = () => pointAt();
    element.onkeydown = (event) => {
      if (event.key === "Escape") pointAt();
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onclick();
    };
    return element;
  }

  return whenChanged((/** @type {Data} */ data) => {
    const { title, width, height, backdrop, rows, name, explains } = data;
    const focused = marks().findIndex((mark) => Object.is(mark, focusAround(root)));
    const figure = svg(
      "svg",
      { role: "group", "aria-label": title, viewBox: `0 0 ${width} ${height}`, style: `--width: ${width}px` },
      svg("g", { "aria-hidden": "true" }, drawn(backdrop)),
      roving(svg("g", {}, rows.map((row) => svg("g", {}, row.map((mark) => button(mark, explains)))))),
    );
    pointAt();
    fill(root, html("div", { class: "sheet" }, figure), hint, saveButtons("this figure", (format) => saveDrawing(printed(data), format, name)));
    marks()[focused]?.focus({ preventScroll: true });
  });
});
