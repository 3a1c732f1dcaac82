// Each topic's territory: where its concepts are denser than any other's. Territories never overlap.

import { LINE_HEIGHT } from "./scene.js";
/** @import { MapNode, Scene } from "./scene.js" */

const [CELL, REACH, SHORE, BORDER] = [6, 27, 0.36, 1.35];

/** @typedef {{path: string, holds: (x: number, y: number) => boolean}} Region */

/**
 * @param {Scene} scene
 * @returns {Region[]}
 */
export function regionsOf({ width, height, nodes, colourings }) {
  const [columns, rows] = [Math.ceil(width / CELL) + 1, Math.ceil(height / CELL) + 1];
  const densities = colourings[0].key.map(() => new Float32Array(columns * rows));
  for (const node of nodes.filter(({ region }) => region >= 0)) addDensity(densities[node.region], columns, rows, node);
  return densities.map((own) => {
    const others = densities.filter((other) => other !== own);
    const lead = own.map((value, at) => value - Math.hypot(SHORE, BORDER * Math.max(0, ...others.map((other) => other[at]))));
    return {
      path: outline(lead, columns, rows),
      holds: (x, y) => lead[Math.round(y / CELL) * columns + Math.round(x / CELL)] > 0.2,
    };
  });
}

/**
 * Adds a hill whose ridge runs along the node's label. The grid's rim stays empty, so every outline closes.
 * @param {Float32Array} density
 * @param {number} columns
 * @param {number} rows
 * @param {MapNode} node
 */
function addDensity(density, columns, rows, { x, y, radius, font, lines }) {
  const halfWidth = Math.max(0.25 * font * Math.max(...lines.map((line) => line.length)) - 8, 0);
  const text = lines.length * font * LINE_HEIGHT;
  const [middle, halfHeight] = [y + text / 2, Math.max(radius + text / 2 - 10, 0)];
  for (let row = 1; row < rows - 1; row++) {
    const down = Math.max(Math.abs(row * CELL - middle) - halfHeight, 0);
    for (let column = 1; column < columns - 1 && down < 3 * REACH; column++) {
      const across = Math.max(Math.abs(column * CELL - x) - halfWidth, 0);
      if (across < 3 * REACH) density[row * columns + column] += Math.exp(-(across ** 2 + down ** 2) / REACH ** 2);
    }
  }
}

/**
 * The smooth path around all that is above 0, by marching squares.
 * @param {Float32Array} field
 * @param {number} columns
 * @param {number} rows
 */
export function outline(field, columns, rows) {
  /** @type {Map<string, {to: string, point: number[]}>} Each crossing of a cell's side leads to the next. */
  const steps = new Map();
  /** @param {number[]} side */
  const crossing = ([a, b]) => {
    const share = field[a] / (field[a] - field[b]);
    const [from, to] = [a, b].map((at) => [at % columns, Math.floor(at / columns)]);
    return from.map((value, axis) => CELL * (value + share * (to[axis] - value)));
  };
  /** @param {number[]} side */
  const name = ([a, b]) => `${Math.min(a, b)} ${Math.max(a, b)}`;
  for (let at = 0; at < columns * (rows - 1) - 1; at++) {
    const corners = [at, at + 1, at + columns + 1, at + columns];
    if (corners.every((corner) => field[corner] > 0 === field[at] > 0)) continue;
    const sides = corners.map((a, i) => [a, corners[(i + 1) % 4]]).filter(([a, b]) => field[a] > 0 !== field[b] > 0);
    sides.forEach((side, i) => {
      if (field[side[0]] > 0) steps.set(name(side), { to: name(sides[(i + 1) % sides.length]), point: crossing(side) });
    });
  }
  const loops = [];
  for (const start of steps.keys()) {
    const points = [];
    for (let at = start, step = steps.get(at); step; at = step.to, step = steps.get(at)) {
      points.push(step.point);
      steps.delete(at);
    }
    // Specks are left out, and so are holes, which run the other way round, unless a region could fit in.
    const area = points.reduce((sum, [x, y], i, all) => sum + (x * all[(i + 1) % all.length][1] - y * all[(i + 1) % all.length][0]) / 2, 0);
    if (area > 500 || area < -9000) loops.push(smooth(points));
  }
  return loops.join("");
}

/**
 * A closed curve through the middles between every third point.
 * @param {number[][]} all
 */
function smooth(all) {
  const points = all.filter((_, i) => i % 3 === 0);
  const middles = points.map((point, i) => point.map((value, axis) => (value + points[(i + 1) % points.length][axis]) / 2));
  /** @param {number[]} point */
  const written = (point) => point.map((value) => value.toFixed(1)).join(" ");
  return `M${written(middles[points.length - 1])}${points.map((point, i) => `Q${written(point)} ${written(middles[i])}`).join("")}Z`;
}
