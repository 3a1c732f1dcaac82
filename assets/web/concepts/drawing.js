// The map as SVG, for the screen and for print alike.

import { html, svg } from "../shared/dom.js";
import { PRINT } from "../shared/print.js";
import { around, freeSpot, placeLabels } from "./labels.js";
import { LINE_HEIGHT } from "./scene.js";
/** @import { Region } from "./regions.js" */
/** @import { Colouring, Scene } from "./scene.js" */

/**
 * @typedef {object} Look
 * @property {number} width Of the frame.
 * @property {number} height
 * @property {number} zoom
 * @property {number} left Where the map's corner lies in the frame.
 * @property {number} top
 * @property {Colouring} colouring
 * @property {{ink: string, paper: string, font: string}} theme
 * @property {number[] | null} lit The nodes that stand out, the most important first.
 * @property {number | null} chosen
 * @property {boolean} [printed] Fonts shrink until every label has room, and each line keeps its width in any font.
 */

const SMALLEST_FONT = 11;
const [NEUTRAL, BADGE] = ["#8A94A6", 20];
const ruler = html("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {string} font
 */
function textWidth(text, font) {
  if (!ruler) return 0;
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** @param {number} value */
const short = (value) => Number(value.toFixed(1));

/**
 * The circles and their labels' boxes, in the frame.
 * @param {Scene} scene
 * @param {Look} look
 */
function laidOut(scene, { width, height, zoom, left, top, theme, lit, printed }, shrunk = 1) {
  const [scaleX, scaleY] = [(zoom * width) / scene.width, (zoom * height) / scene.height];
  const size = Math.min(Math.sqrt(scaleX * scaleY), 1.2);
  const leads = new Set(scene.colourings[0].key.map(({ nodes }) => nodes[0]));
  const items = scene.nodes.map((node, i) => {
    const [font, weight] = [short(shrunk * Math.max(node.font * size, printed ? 0 : SMALLEST_FONT)), leads.has(i) ? 700 : 400];
    const widths = node.lines.map((line) => short(textWidth(line, `${weight} ${font}px ${theme.font}`)));
    const place = { x: short(left + node.x * scaleX), y: short(top + node.y * scaleY), radius: short(Math.max(node.radius * size, 2.5)) };
    return { ...place, font, weight, widths, width: Math.max(...widths) + 5, height: node.lines.length * font * LINE_HEIGHT };
  });
  const order = [...new Set([...(lit ?? []), ...leads, ...items.keys()])];
  const urgent = shrunk < 0.8 ? order.length : (lit?.length ?? 0) + leads.size;
  return { scaleX, scaleY, items, boxes: placeLabels(items, order, { left: 0, top: 0, right: width, bottom: height }, urgent) };
}

/**
 * @param {Scene} scene
 * @param {Region[]} regions
 * @param {Look} look
 */
export function mapLayers(scene, regions, look) {
  const { left, top, colouring, theme, lit, chosen, printed } = look;
  let laid = laidOut(scene, look);
  for (let shrunk = 0.95; printed && laid.boxes.includes(null) && shrunk > 0.5; shrunk -= 0.05) laid = laidOut(scene, look, shrunk);
  const { scaleX, scaleY, items, boxes } = laid;
  const topics = scene.colourings[0];
  const byTopic = colouring === topics;
  /** @param {number} region */
  const tint = (region) => (byTopic && region >= 0 ? topics.key[region].colour : NEUTRAL);

  const land = regions.map(({ path }, region) =>
    svg("path", { d: path, fill: tint(region), "fill-opacity": byTopic ? 0.11 : 0.08, "fill-rule": "evenodd" }),
  );
  const ties = chosen === null ? scene.links : scene.neighbours[chosen].map(([other]) => [chosen, other, 1]);
  const links = ties.map(([a, b, weight]) => {
    const [p, q] = [items[a], items[b]];
    const within = scene.nodes[a].region === scene.nodes[b].region;
    const bend = `${short((p.x + q.x) / 2 + (q.y - p.y) / 8)} ${short((p.y + q.y) / 2 - (q.x - p.x) / 8)}`;
    return svg("path", {
      d: `M${p.x} ${p.y}Q${bend} ${q.x} ${q.y}`,
      stroke: within ? tint(scene.nodes[a].region) : NEUTRAL,
      "stroke-width": short(0.6 + 1.5 * weight),
      "stroke-opacity": chosen !== null ? 0.6 : lit ? 0.08 : within ? 0.36 : 0.2,
    });
  });

  const nodes = scene.nodes.map((node, i) => {
    const [{ x, y, radius, font, weight, widths }, box] = [items[i], boxes[i]];
    const rim = i === chosen ? { stroke: theme.ink, "stroke-width": 2 } : { stroke: theme.paper, "stroke-width": 1 };
    return svg(
      "g",
      { class: "concept", "data-node": i, opacity: lit && !lit.includes(i) ? 0.2 : null },
      svg("circle", { cx: x, cy: y, r: radius, fill: colouring.colours[i], ...rim }),
      box &&
        node.lines.map((line, row) => {
          const place = { x: short((box.left + box.right) / 2), y: short(box.top + font * (0.86 + row * LINE_HEIGHT)) };
          const pinned = printed ? { textLength: widths[row], lengthAdjust: "spacingAndGlyphs" } : {};
          return svg("text", { ...place, "font-size": font, "font-weight": weight, ...pinned }, line);
        }),
    );
  });

  // The topics' numbers tie the map to its key, also in black and white.
  const taken = [...boxes.filter((box) => box !== null), ...items.map(({ x, y, radius }) => around(x, y, 2 * radius, 2 * radius))];
  const badges = (byTopic && !lit ? topics.key : []).map(({ nodes: members, number = 0, colour }, region) => {
    const mean = (/** @type {"x" | "y"} */ axis) => members.reduce((sum, i) => sum + items[i][axis], 0) / members.length;
    const inside = (/** @type {number} */ x, /** @type {number} */ y) => regions[region].holds((x - left) / scaleX, (y - top) / scaleY);
    const spot = freeSpot({ x: mean("x"), y: mean("y") }, BADGE + 6, taken, inside);
    if (spot) taken.push(spot);
    return spot && badge((spot.left + spot.right) / 2, (spot.top + spot.bottom) / 2, number, colour, theme);
  });

  return [
    svg("g", { transform: `translate(${left} ${top}) scale(${scaleX} ${scaleY})` }, land),
    svg("g", { fill: "none", "stroke-linecap": "round" }, links),
    svg("g", { fill: theme.ink, "text-anchor": "middle" }, nodes, badges),
  ];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} number
 * @param {string} colour
 * @param {Look["theme"]} theme
 */
function badge(x, y, number, colour, theme) {
  const square = { x: short(x - BADGE / 2), y: short(y - BADGE / 2), width: BADGE, height: BADGE, rx: 4 };
  return svg(
    "g",
    { class: "badge" },
    svg("rect", { ...square, fill: theme.paper, stroke: colour, "stroke-width": 1.5 }),
    svg("text", { x: short(x), y: short(y + 4.5), "font-size": 13, "font-weight": 700, "text-anchor": "middle" }, number),
  );
}

/**
 * The whole map on white, with its key and what its marks mean.
 * @param {Scene} scene
 * @param {Region[]} regions
 * @param {Colouring} colouring
 */
export function printedMap(scene, regions, colouring) {
  const { width } = scene;
  const [margin, row, font] = [24, 26, 14];
  const look = { width, height: scene.height, zoom: 1, left: 0, top: 0, colouring, theme: PRINT, lit: null, chosen: null, printed: true };
  const numbered = colouring === scene.colourings[0];
  const names = colouring.key.map(({ name }) => (numbered ? name.replace(/^\d+ · /, "") : name));
  const widest = 56 + Math.max(0, ...names.map((name) => textWidth(name, `${font}px ${PRINT.font}`)));
  const columns = Math.max(1, Math.min(Math.floor((width - 2 * margin) / widest), 4));
  const rows = colouring.isScale ? 2 : Math.ceil(names.length / columns);
  const key = colouring.isScale
    ? scale(colouring)
    : colouring.key.map(({ number = 0, colour }, i) => {
        const [x, y] = [(Math.floor(i / rows) * (width - 2 * margin)) / columns, (i % rows) * row];
        const mark = numbered ? badge(x + 10, y, number, colour, PRINT) : svg("circle", { cx: x + 10, cy: y, r: 7, fill: colour });
        return svg("g", {}, mark, svg("text", { x: x + 28, y: y + 5 }, names[i]));
      });
  const notes = scene.caption.split(/(?<=\.) /).map((sentence, i) => svg("text", { y: rows * row + 8 + 17 * i, "font-size": 12.5, fill: "#5A6472" }, sentence));
  const height = scene.height + rows * row + 17 * notes.length + 34;
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": PRINT.font },
    svg("rect", { width, height, fill: PRINT.paper }),
    mapLayers(scene, regions, look),
    svg("g", { transform: `translate(${margin} ${scene.height + 22})`, fill: PRINT.ink, "font-size": font }, key, notes),
  );
}

/** @param {Colouring} colouring */
function scale({ name, key }) {
  const [start, length] = [100, 320];
  const stops = key.map(({ colour }, i) => svg("stop", { offset: i / (key.length - 1), "stop-color": colour }));
  return [
    svg("linearGradient", { id: "scale" }, stops),
    svg("text", { y: 5 }, name),
    svg("rect", { x: start, y: -6, width: length, height: 12, fill: "url(#scale)" }),
    ...key.map((stop, i) => svg("text", { x: start + (length * i) / (key.length - 1), y: 23, "font-size": 12.5, "text-anchor": "middle" }, stop.name)),
  ];
}
