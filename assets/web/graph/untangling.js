// Improves a layout by simulated annealing: short links that cross little, and phrases that read from the left.

import { seeded } from "./spreading.js";
/** @import { Link, Point, Size } from "./layout.js" */

/** @typedef {Point & Size & {links: Tie[], home: Point}} Box `w` and `h` are halves here. */
/** @typedef {{a: Box, b: Box, bond: number}} Tie */

// The length of a link that shows between its boxes; in a path, also beside its rank; and the least gap between boxes.
const [SHOWING, SHOWING_IN_PATH, GAP] = [24, 38, 4];
const [ROUNDS, MOVES_A_VISIT] = [80, 6];
// What each fault costs, in the units of the temperature.
const COST = { crossing: 22, behindWord: 36, backwards: 18, crowding: 0.35, straying: 0.25 };

/**
 * Whether the line from `a` to `b` runs through the box.
 * @param {Tie} tie
 * @param {Box} box
 */
function runsThrough({ a, b }, box) {
  const [w, h] = [box.w + 3, box.h + 3];
  if (Math.abs(a.x + b.x - 2 * box.x) > Math.abs(a.x - b.x) + 2 * w || Math.abs(a.y + b.y - 2 * box.y) > Math.abs(a.y - b.y) + 2 * h) return false;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return box !== a && box !== b && Math.abs(dx * (box.y - a.y) - dy * (box.x - a.x)) < w * Math.abs(dy) + h * Math.abs(dx);
}

/** @type {(a: Point, b: Point, c: Point) => number} */
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** @type {(one: Tie, other: Tie) => boolean} */
const cross = ({ a, b }, other) => side(a, b, other.a) * side(a, b, other.b) < 0 && side(other.a, other.b, a) * side(other.a, other.b, b) < 0;

/** @param {Tie} tie */
function lengthCost({ a, b, bond }) {
  const dx = b.x - a.x || 1e-6;
  const dy = b.y - a.y || 1e-6;
  const hidden = Math.min(a.w / Math.abs(dx), a.h / Math.abs(dy)) + Math.min(b.w / Math.abs(dx), b.h / Math.abs(dy));
  const spare = Math.sqrt(dx * dx + dy * dy) * (1 - hidden) - (bond > 1 ? SHOWING_IN_PATH : SHOWING);
  if (!bond) return spare < 0 ? 1.2 * Math.max(0, -spare - 6) : 0.12 * spare + spare ** 2 / 600;
  // One word straight beneath another reads well too.
  const backwards = dx > 0.6 * (a.w + b.w) || (dy > 0 && dx > -a.w) ? 0 : dx > 0 ? 0.6 : 1;
  return bond * ((spare < 0 ? -1.4 * spare : 0.2 * spare + spare ** 2 / 400) + COST.backwards * backwards);
}

/**
 * Moves the boxes from `start` so that none overlap. They stay in the frame, or if it is too small, go beneath it.
 * @param {Point[]} start
 * @param {Size[]} sizes
 * @param {Link[]} links
 * @param {{width: number, height: number}} frame
 * @param {boolean} gently Keeps each box near its start.
 * @returns {Point[]}
 */
export function untangled(start, sizes, links, frame, gently) {
  /** @type {Box[]} */
  const boxes = start.map((home, i) => ({ x: home.x, y: home.y, w: sizes[i].w / 2, h: sizes[i].h / 2, links: [], home }));
  const ties = links.map(({ from, to, bond }) => ({ a: boxes[from], b: boxes[to], bond }));
  for (const tie of ties) for (const end of [tie.a, tie.b]) end.links.push(tie);
  /** @type {(box: Box, x: number, y: number) => void} */
  const put = (box, x, y) => {
    box.x = Math.max(box.w + 2, Math.min(x, frame.width - box.w - 2));
    box.y = Math.max(box.h + 2, Math.min(y, frame.height - box.h - 2));
  };
  for (const box of boxes) put(box, box.x, box.y);

  /**
   * The cost of all that a box has a part in. The dear terms come last, and are spared once it is over `limit`.
   * @type {(box: Box, firmness: number, limit: number) => number}
   */
  const cost = (box, firmness, limit) => {
    let sum = gently ? COST.straying * (Math.abs(box.x - box.home.x) + Math.abs(box.y - box.home.y)) : 0;
    for (const tie of box.links) sum += lengthCost(tie);
    if (sum > limit) return sum;
    for (const other of boxes) {
      const gap = Math.max(Math.abs(box.x - other.x) - box.w - other.w, Math.abs(box.y - other.y) - box.h - other.h);
      if (gap < SHOWING && other !== box) sum += COST.crowding * (SHOWING - gap) + firmness * Math.max(0, GAP + 2 - gap);
    }
    if (sum > limit) return sum;
    for (const other of ties) if (runsThrough(other, box)) sum += COST.behindWord * (other.bond || 1);
    for (const tie of box.links) {
      if (sum > limit) return sum;
      for (const other of boxes) if (runsThrough(tie, other)) sum += COST.behindWord * (tie.bond || 1);
      for (const other of ties) if (cross(tie, other)) sum += COST.crossing;
    }
    return sum;
  };

  const random = seeded(2);
  /**
   * Tries some moves of one box, at a stage of the cooling from 0 to 1.
   * @type {(box: Box, late: number) => void}
   */
  const visit = (box, late) => {
    const [temperature, firmness, near] = [14 * 0.02 ** late, 0.5 * 30 ** late, 80 * 0.12 ** late];
    let own = cost(box, firmness, Infinity);
    for (let move = 0; move < MOVES_A_VISIT; move++) {
      const { x, y } = box;
      const reach = move ? near : 4 * near;
      const toX = x + 1.5 * reach * (random() - random());
      const toY = y + reach * (random() - random());
      const allowance = -temperature * Math.log(random());
      // On its one long move, a box that lands on another trades places with it.
      const other = !move && boxes.find((each) => each !== box && Math.abs(each.x - toX) < each.w && Math.abs(each.y - toY) < each.h);
      const { x: otherX, y: otherY } = other || { x: toX, y: toY };
      const limit = own + allowance + (other ? cost(other, firmness, Infinity) : 0);
      put(box, otherX, otherY);
      if (other) put(other, x, y);
      const moved = cost(box, firmness, limit);
      if (moved <= limit && (!other || moved + cost(other, firmness, limit - moved) <= limit)) own = moved;
      else {
        put(box, x, y);
        if (other) put(other, otherX, otherY);
      }
    }
  };
  for (let round = gently ? 0.7 * ROUNDS : 0; round < ROUNDS; round++) for (const box of boxes) visit(box, round / ROUNDS);
  return apart(boxes, frame);
}

/**
 * Each box in turn, the largest first, takes the free spot that is nearest to its own.
 * @param {Box[]} boxes
 * @param {{width: number, height: number}} frame
 */
function apart(boxes, { width, height }) {
  /** @type {Box[]} */
  const placed = [];
  for (const box of boxes.toSorted((a, b) => b.w * b.h - a.w * a.h)) {
    /** @type {(x: number, y: number) => boolean} */
    const isFree = (x, y) => placed.every((other) => Math.abs(x - other.x) >= box.w + other.w + GAP || Math.abs(y - other.y) >= box.h + other.h + GAP);
    if (!isFree(box.x, box.y)) {
      let best = { x: box.x, y: Infinity, cost: Infinity };
      for (let y = box.h + 2; y < box.y + best.cost; y += 4) {
        for (let x = box.w + 2; x <= width - box.w - 2; x += 4) {
          const cost = Math.hypot(x - box.x, y - box.y) + 3 * Math.max(0, y + box.h - height);
          if (cost < best.cost && isFree(x, y)) best = { x, y, cost };
        }
      }
      [box.x, box.y] = [best.x, best.y];
    }
    placed.push(box);
  }
  return boxes.map(({ x, y }) => ({ x, y }));
}
