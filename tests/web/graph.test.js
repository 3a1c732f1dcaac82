import assert from "node:assert/strict";
import { test } from "node:test";

import { columnsOf, heatFigure } from "../../assets/web/graph/heat_figure.js";
import { boxOf, FONTS, laidOut } from "../../assets/web/graph/layout.js";
import { blended, drawingOf, edgesOf } from "../../assets/web/graph/looks.js";
import { seeded } from "../../assets/web/graph/spreading.js";
import { highestScores, scoreText, standingAt } from "../../assets/web/graph/standing.js";

const [LAPTOP, PHONE] = [{ width: 600, height: 500 }, { width: 358, height: 800 }];
const THEME = { ink: "#000000", paper: "#ffffff", font: "serif" };
const each = (looks, name) => looks.map((look) => look[name]);
const link = (from, to, bond = 0) => ({ from, to, bond });

function graphOf(count, links, random = () => 0.2) {
  const words = Array.from({ length: count });
  return { ems: words.map(() => 1 + 12 * random() ** 2), most: words.map(() => random() ** 3), links, paths: [] };
}

function assertNothingOverlaps(graph, layout) {
  const boxes = layout.places.map((place, word) => ({ ...place, ...boxOf(layout, word, graph.most[word]) }));
  boxes.forEach((a, i) => {
    assert.ok(a.x >= a.w / 2 && a.x + a.w / 2 <= layout.width && a.y >= a.h / 2 && a.y + a.h / 2 <= layout.height);
    for (const b of boxes.slice(0, i)) assert.ok(Math.abs(a.x - b.x) >= (a.w + b.w) / 2 || Math.abs(a.y - b.y) >= (a.h + b.h) / 2);
  });
}

test("no word covers another or leaves the picture, whatever the graph and the room", () => {
  const random = seeded(7);
  for (const [count, edges] of [[1, 0], [2, 1], [9, 3], [30, 45], [80, 0], [80, 100]]) {
    const pairs = Array.from({ length: edges }, () => Math.floor(random() * count)).map((from) => link(from, (from + 1 + Math.floor(random() * (count - 1))) % count));
    const graph = graphOf(count, pairs, random);
    for (const room of [LAPTOP, PHONE]) assertNothingOverlaps(graph, laidOut(graph, room));
  }
  const star = graphOf(60, Array.from({ length: 59 }, (_, leaf) => link(0, leaf + 1)));
  star.ems[3] = 45;
  assertNothingOverlaps(star, laidOut(star, PHONE));
});

test("an abstract's graph fits its room, legibly, and a phrase reads from the left or the top", () => {
  const graph = graphOf(50, Array.from({ length: 47 }, (_, word) => link(word, word + 1)), () => 0.45);
  graph.paths = [[21, 20]];
  const layout = laidOut(graph, LAPTOP);
  assert.ok(layout.height <= LAPTOP.height + 1 && boxOf(layout, 0, 0).font === FONTS.least);
  assert.ok(layout.places[21].x < layout.places[20].x || layout.places[21].y < layout.places[20].y);
  assert.deepEqual(layout.places.flatMap(({ y }, word) => (y > layout.loneFrom ? word : [])), [48, 49]);
  assert.deepEqual(laidOut(graph, LAPTOP), layout);

  const grown = { ...graph, most: graph.most.with(5, 1) };
  const after = laidOut(grown, LAPTOP, layout);
  assertNothingOverlaps(grown, after);
  const moves = after.places.map(({ x, y }, word) => Math.hypot(x - layout.places[word].x, y - layout.places[word].y));
  assert.ok(moves.sort((a, b) => a - b)[25] < 15);
});

test("a quarter of the score is half the font", () => {
  assert.deepEqual([1, 0.25].map((value) => boxOf({ ems: [3], scale: 32, width: 600 }, 0, value).font), [32, 16]);
});

// A path 0 – 1 – 2 – 3, whose last edge is too weak to be drawn at rest.
const NETWORK = {
  nodes: [0, 1, 2, 3].map((id) => ({ id, label: "word" })),
  edges: [
    { id: 0, from: 0, to: 1, weight: 2, width: 2, hidden: false },
    { id: 1, from: 1, to: 2, weight: 5, width: 2, hidden: false },
    { id: 2, from: 2, to: 3, weight: 1, width: 2, hidden: true },
  ],
};
const LAYOUT = { width: 400, height: 100, scale: 20, ems: [2, 2, 2, 2], places: [0, 1, 2, 3].map((id) => ({ x: 50 + 100 * id, y: 50 })) };
const drawn = (emphasis) => drawingOf(NETWORK, LAYOUT, { values: [1, 1, 1, 1], tint: () => ["#ff0000", 1], lit: [], ...emphasis }, THEME);

test("a word's neighbours come heaviest first, whichever end it is", () => {
  assert.deepEqual(each(edgesOf(NETWORK, 1), "other"), [2, 0]);
});

test("a selected word is lit, all but its neighbours fade, and its weak edges show", () => {
  const { words, lines } = drawn({ lit: [3], fade: true });
  assert.deepEqual(each(words, "lit"), [false, false, false, true]);
  assert.deepEqual(words.map((word) => word.fill === "rgb(255,0,0)"), [false, false, true, false]);
  assert.deepEqual([drawn({}).lines.length, lines.length], [2, 3]);
});

test("a phrase is a dark path with its rank on it, dashed where its words have no edge", () => {
  const { lines, badges } = drawn({ paths: [[1, 0], [], [3, 1]] });
  const dark = lines.filter((line) => line.colour === "rgb(0,0,0)");
  assert.deepEqual(dark.map(({ from, to, dashes }) => [from, to, Boolean(dashes)]), [[0, 1, false], [3, 1, true]]);
  assert.deepEqual(each(badges, "rank"), [0, 2]);
  assert.ok(badges[0].x > 90 && badges[0].x < 110 && badges[0].y === 50);
});

test("an arrow at a phrase's next word tells which way it reads", () => {
  const { arrows, words } = drawn({ paths: [[1, 0], [2, 3], [2]] });
  assert.deepEqual(each(arrows, "degrees"), [180, 0]);
  assert.deepEqual(each(arrows, "x").map(Math.round), [50 + words[0].w / 2, 350 - words[3].w / 2].map(Math.round));
});

test("colours blend from Python's notation and from the browser's", () => {
  assert.equal(blended("#00ff10", "rgba(100, 55, 16, 0.5)", 0.5), "rgb(50,155,16)");
});

test("α mixes the two walks before they are scaled, and picks that step's phrases", () => {
  const ends = [{ scores: [3, 1], total: 4 }, { scores: [0, 12], total: 12 }];
  const phrases = [{ ranks: [0, 1, 2] }, { ranks: [1, 0, 0] }];
  assert.deepEqual(standingAt({ ends, phrases, top: 2 }, 0.5), { alpha: 0.5, scores: [1.5 / 8, 6.5 / 8], listed: [1, 0] });
  assert.deepEqual(standingAt({ ends, phrases, top: 2 }, 1).listed, [1]);
  assert.deepEqual(highestScores({ ends }), [0.75, 1]);
  assert.deepEqual([0, 0.04081, 0.0012345].map(scoreText), ["0.0000", "0.0408", "0.00123"]);
});

test("a saved heat map has whole names, as text, and each row's sum", () => {
  const topics = [{ number: 12, name: "12 · <i>$5", share: 0.9, colour: "#000" }, { number: 1, name: "1 · b", share: 0.04 }];
  const columns = columnsOf({ topics, named: 1, topicsInModel: 30 }, false);
  const labels = ["asymmetrical coaxial coupling of superconducting resonators"];
  const table = { labels, cells: [[0.03, 0.01]], columns, sum: "sum", most: 0.03, lit: [], column: null };
  const { data, layout } = heatFigure(table, THEME, null);
  assert.deepEqual(layout.yaxis.ticktext, labels);
  assert.match(layout.xaxis.ticktext[0], /12 · &#60;i&#62;&#36;5/);
  assert.equal(layout.xaxis.ticktext[1], "29 other topics<br>10&#37;");
  assert.deepEqual(data[1].text, ["<b>.0400</b>"]);
  assert.match(heatFigure(table, THEME, 358).layout.yaxis.ticktext[0], /…$/);
});
