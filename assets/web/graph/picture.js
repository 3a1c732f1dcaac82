// A graph as SVG: what the Graph page saves, and what the Learn page animates.

import { html, svg } from "../shared/dom.js";
import { BOX } from "./layout.js";
import { BADGE_RADIUS, LINE_COLOUR } from "./looks.js";
/**
 * @import { Theme } from "../shared/print.js"
 * @import { Point } from "./layout.js"
 * @import { Badge, Drawing, LineLook, WordLook } from "./looks.js"
 */

export const BORDER = { width: 1.75, radius: 6 };

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/**
 * A text's width at a font size of 1.
 * @param {string} text
 * @param {string} font
 */
export function labelWidth(text, font) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  ruler.font = `100px ${font}`;
  return ruler.measureText(text).width / 100;
}

/**
 * A line's path, bent as vis-network bends it.
 * @param {Point[]} places
 * @param {Pick<LineLook, "from" | "to" | "smooth">} line
 */
export function linePath(places, line) {
  const [from, to] = [places[line.from], places[line.to]];
  const roundness = line.smooth ? line.smooth.roundness : 0;
  const reach = Math.hypot(to.x - from.x, to.y - from.y) * (0.5 + roundness / 2);
  const angle = Math.atan2(to.y - from.y, to.x - from.x) - (roundness * Math.PI) / 2;
  const bend = `${(from.x + reach * Math.cos(angle)).toFixed(1)} ${(from.y + reach * Math.sin(angle)).toFixed(1)}`;
  return `M ${from.x.toFixed(1)} ${from.y.toFixed(1)} Q ${bend} ${to.x.toFixed(1)} ${to.y.toFixed(1)}`;
}

/**
 * A word in its box. The text's length is given, so that it fits in whichever font a viewer has.
 * @param {WordLook} word
 */
function wordGroup({ x, y, w, h, font, label, fill, ink, border }) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("rect", { x: -w / 2, y: -h / 2, width: w, height: h, rx: BORDER.radius, fill, stroke: border, "stroke-width": BORDER.width }),
    svg("text", { x: -w / 2 + BOX.margin * font, y: 0.32 * font, fill: ink, "font-size": font, textLength: w - 2 * BOX.margin * font, lengthAdjust: "spacingAndGlyphs" }, label),
  );
}

/**
 * @param {Badge} badge
 * @param {string} paper
 */
function badgeGroup({ x, y, rank, fill }, paper) {
  return svg(
    "g",
    { class: "badge", "data-rank": rank, transform: `translate(${x} ${y})` },
    svg("circle", { r: BADGE_RADIUS, fill, stroke: paper }),
    svg("text", { y: 4.3, fill: paper, "font-size": 12.5, "font-weight": 700, "text-anchor": "middle" }, rank + 1),
  );
}

/**
 * The drawing's elements, from the lowest layer to the highest.
 * @param {Drawing} drawing
 * @param {Theme} theme
 */
export function drawingParts({ width, loneFrom, loneCaption, words, lines, arrows, badges }, { ink, paper }) {
  return {
    caption: loneFrom === null ? [] : [
      svg("line", { x2: width, y1: loneFrom + 2, y2: loneFrom + 2, stroke: LINE_COLOUR, opacity: 0.3 }),
      svg("text", { x: 4, y: loneFrom + 19, fill: ink, opacity: 0.7, "font-size": 14 }, loneCaption),
    ],
    lines: lines.map((line) => svg("path", { d: linePath(words, line), fill: "none", stroke: line.colour, "stroke-width": line.width, "stroke-dasharray": line.dashes && "4 4" })),
    words: words.map(wordGroup),
    arrows: arrows.map(({ x, y, degrees, fill }) => svg("path", { d: "M 1 0 L -10 -6 L -10 6 Z", fill, transform: `translate(${x} ${y}) rotate(${degrees})` })),
    badges: badges.map((badge) => badgeGroup(badge, paper)),
  };
}

/**
 * The pixels that a graph may fill: the element's width, and the window's height but for `taken`.
 * On a phone, where no graph is legible on one screen, it gets the area that it has on a laptop.
 * @param {Element} element
 * @param {number} taken
 */
export function roomIn(element, taken) {
  const width = element.clientWidth;
  return { width, height: Math.max(Math.min(innerHeight - taken, width), 285_000 / width) };
}
