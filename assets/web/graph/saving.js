// Saving the graph as it looks now.

import { svg } from "../shared/dom.js";
import { PRINT } from "../shared/print.js";
import { drawingParts, labelWidth } from "./picture.js";
/** @import { Drawing } from "./looks.js" */

const KEY_FONT = 14;

/**
 * @param {Drawing} drawing In PRINT's colours.
 * @param {{name: string, colour: string}[]} key What the colours mean, a line each.
 */
export function printedGraph(drawing, key) {
  const [margin, row] = [16, 20];
  const entries = key.map(({ name, colour }, i) =>
    svg(
      "g",
      { transform: `translate(0 ${drawing.height + row * (1.3 + i)})` },
      svg("circle", { cx: 8, cy: -5, r: 6, fill: colour }),
      svg("text", { x: 20, fill: PRINT.ink, "font-size": KEY_FONT }, name),
    ),
  );
  const width = Math.ceil(Math.max(drawing.width, ...key.map(({ name }) => 20 + KEY_FONT * labelWidth(name, PRINT.font)))) + 2 * margin;
  const height = Math.ceil(drawing.height + row * (key.length + 0.3) + 2 * margin);
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": PRINT.font },
    svg("rect", { width, height, fill: PRINT.paper }),
    svg("g", { transform: `translate(${margin} ${margin})` }, Object.values(drawingParts(drawing, PRINT)).flat(), entries),
  );
}
