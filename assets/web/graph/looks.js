// A graph as plain shapes, which vis-network, the saved figure and the Learn page all draw.

import { boxOf } from "./layout.js";
/**
 * @import { Theme } from "../shared/print.js"
 * @import { Edge, Network } from "./data.js"
 * @import { Layout, Point, Size } from "./layout.js"
 */

/**
 * @typedef {Point & Size & {id: number, label: string, font: number, fill: string, ink: string, border: string, lit: boolean}} WordLook
 * @typedef {Pick<Edge, "id" | "from" | "to" | "width" | "dashes" | "smooth"> & {colour: string, layer: number}} LineLook
 *   Its id is negative if it is a step of a path, and no edge.
 * @typedef {Point & {rank: number, fill: string}} Badge
 * @typedef {Point & {degrees: number, fill: string}} Arrow Its tip, and where that points.
 * @typedef {Pick<Layout, "width" | "height" | "loneFrom"> & {loneCaption: string, words: WordLook[], lines: LineLook[], arrows: Arrow[], badges: Badge[]}} Drawing
 */

/**
 * @typedef {object} Emphasis
 * @property {number[]} values They size the words.
 * @property {(word: number) => [colour: string, strength: number]} tint
 * @property {number[]} lit
 * @property {boolean} [fade] Whether all but the lit words' neighbours fade.
 * @property {number | null} [edge] The one that is selected.
 * @property {number[][]} [paths] The words of each top phrase, best first.
 */

export const LINE_COLOUR = "#8a94a6";
export const BADGE_RADIUS = 9.5;
export const USUAL_TINT = 0.26;
const FADED = 0.3;

/**
 * Red, green and blue, of #rrggbb or rgb().
 * @param {string} colour
 */
export function channels(colour) {
  if (colour.startsWith("#")) return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function blended(from, to, share) {
  const [start, end] = [channels(from), channels(to)];
  return `rgb(${start.map((value, i) => Math.round(value + share * (end[i] - value)))})`;
}

/**
 * The colours and the font that an element has now.
 * @param {Element} element
 * @returns {Theme}
 */
export function themeOf(element) {
  const style = getComputedStyle(element);
  return { ink: style.color, paper: style.backgroundColor, font: style.fontFamily };
}

/**
 * A word's edges, heaviest first, each with the word at its `other` end.
 * @param {Network} network
 * @param {number} word
 */
export function edgesOf(network, word) {
  return network.edges
    .filter((edge) => edge.from === word || edge.to === word)
    .map((edge) => ({ ...edge, other: edge.from + edge.to - word }))
    .sort((a, b) => b.weight - a.weight);
}

/**
 * @param {Network} network
 * @param {Layout} layout
 * @param {Emphasis} emphasis
 * @param {Theme} theme
 * @returns {Drawing}
 */
export function drawingOf(network, layout, emphasis, theme) {
  const { values, tint, lit, fade = false, paths = [] } = emphasis;
  const near = new Set([...lit, ...lit.flatMap((word) => edgesOf(network, word).map((edge) => edge.other))]);
  /** @type {(colour: string, strong: boolean) => string} */
  const shown = (colour, strong) => blended(theme.paper, colour, strong || !fade ? 1 : FADED);
  const words = network.nodes.map(({ id, label }) => {
    const isLit = lit.includes(id);
    const fill = isLit ? theme.ink : shown(blended(theme.paper, ...tint(id)), near.has(id));
    const border = paths.some((path) => path.includes(id)) ? shown(theme.ink, near.has(id)) : fill;
    const ink = isLit ? theme.paper : blended(theme.paper, theme.ink, near.has(id) || !fade ? 1 : 0.5);
    return { id, label, ...layout.places[id], ...boxOf(layout, id, values[id]), fill, ink, border, lit: isLit };
  });
  const lines = linesOf(network, emphasis, theme);
  const badges = badgePlaces(words, paths, layout).map((badge) => ({ ...badge, fill: shown(theme.ink, paths[badge.rank].some((word) => lit.includes(word))) }));
  const arrows = stepsOf(paths).flatMap(({ from, to }) => (from === to ? [] : { ...arrowAt(words[from], words[to]), fill: shown(theme.ink, lit.includes(from) || lit.includes(to)) }));
  return { width: layout.width, height: layout.height, loneFrom: layout.loneFrom, loneCaption: network.loneCaption, words, lines, arrows, badges };
}

/**
 * Each word of a path, with the next.
 * @param {number[][]} paths
 */
function stepsOf(paths) {
  return paths.flatMap((path) => path.slice(1).map((to, i) => ({ from: path[i], to })));
}

/**
 * Where the line between two words meets the second. No layout can make every phrase read from the left.
 * @param {WordLook} from
 * @param {WordLook} to
 */
function arrowAt(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = Math.min(to.w / 2 / Math.abs(dx), to.h / 2 / Math.abs(dy), 1);
  return { x: to.x - inside * dx, y: to.y - inside * dy, degrees: (180 * Math.atan2(dy, dx)) / Math.PI };
}

/**
 * The edges that are always in view, those of the lit words, and the paths. The strongest lie on top.
 * @param {Network} network
 * @param {Emphasis} emphasis
 * @param {Theme} theme
 * @returns {LineLook[]}
 */
function linesOf(network, { lit, fade, edge: chosen = null, paths = [] }, theme) {
  /** @type {(line: {from: number, to: number}) => string} */
  const pair = ({ from, to }) => [from, to].sort().join();
  const steps = new Map(stepsOf(paths).map((step) => [pair(step), step]));
  const joined = new Set(network.edges.map(pair));
  const bridges = [...steps.values()]
    .filter((step) => !joined.has(pair(step)) && step.from !== step.to)
    .map((step, i) => ({ ...step, id: -1 - i, width: 0.8, hidden: false, dashes: true, smooth: /** @type {const} */ (false) }));
  const lines = [...network.edges, ...bridges].flatMap((edge) => {
    const { id, from, to, dashes, smooth } = edge;
    const [inPath, touched] = [steps.has(pair(edge)), lit.includes(from) || lit.includes(to)];
    if (edge.hidden && !touched && !inPath) return [];
    const strong = chosen === null ? touched : id === chosen;
    const resting = inPath ? 1 : smooth ? 0.5 : 0.85;
    const colour = blended(theme.paper, inPath || id === chosen ? theme.ink : LINE_COLOUR, strong ? 1 : resting * (fade ? FADED : 1));
    return { id, from, to, dashes, colour, layer: 2 * Number(strong) + Number(inPath), smooth: !inPath && smooth, width: inPath ? edge.width + 2.2 : smooth && !strong ? 0.6 * edge.width : edge.width };
  });
  return lines.sort((a, b) => a.layer - b.layer);
}

/**
 * Where each path's rank stands: on one of its steps, or else at a corner of one of its words, wherever it covers least.
 * @param {WordLook[]} words
 * @param {number[][]} paths
 * @param {{width: number, height: number}} frame
 */
function badgePlaces(words, paths, { width, height }) {
  /** @type {(Point & {rank: number})[]} */
  const badges = [];
  const reach = BADGE_RADIUS;
  /** @type {(spot: Point, word: WordLook) => number} */
  const gap = ({ x, y }, word) => Math.hypot(Math.max(0, Math.abs(x - word.x) - word.w / 2), Math.max(0, Math.abs(y - word.y) - word.h / 2));
  /** @type {(spot: Point, path: number[]) => number} */
  const covers = (spot, path) =>
    // It may touch its own words, but beside another it would seem to be that one's.
    words.reduce((sum, word) => sum + Math.max(0, (path.includes(word.id) ? 0.4 * reach : 1.5 * reach) - gap(spot, word)), 0) +
    badges.reduce((sum, badge) => sum + 3 * Math.max(0, 2 * reach - Math.hypot(spot.x - badge.x, spot.y - badge.y)), 0) +
    3 * Math.max(0, reach - spot.x, spot.x + reach - width, reach - spot.y, spot.y + reach - height);
  paths.forEach((path, rank) => {
    const own = path.map((word) => words[word]);
    // A step that a longer path shares would not tell whose rank it is.
    const steps = own.slice(1).map((to, i) => ({ from: own[i], to, shared: paths.filter((other) => other.some((word, at) => word === own[i].id && other[at + 1] === to.id)).length }));
    const onSteps = steps.sort((a, b) => a.shared - b.shared).flatMap(({ from, to }) => {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const [start, end] = [from, to].map(({ w, h }) => Math.min(w / 2 / Math.abs(dx), h / 2 / Math.abs(dy)));
      return [0.38, 0.25, 0.6].map((part) => start + part * (1 - start - end)).filter(Number.isFinite).map((at) => ({ x: from.x + at * dx, y: from.y + at * dy }));
    });
    const corners = own.flatMap(({ x, y, w, h }) => [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(([across, down]) => ({ x: x + across * (w / 2 + 2.9), y: y + down * (h / 2 + 2.9) })));
    const [best] = [...onSteps, ...corners].map((spot, i) => ({ ...spot, cover: covers(spot, path) + (i < onSteps.length ? 0 : 4) })).sort((a, b) => a.cover - b.cover);
    if (best) badges.push({ x: best.x, y: best.y, rank });
  });
  return badges;
}
