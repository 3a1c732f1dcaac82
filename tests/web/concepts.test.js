import assert from "node:assert/strict";
import { test } from "node:test";

import { overlap, placeLabels } from "../../assets/web/concepts/labels.js";
import { outline } from "../../assets/web/concepts/regions.js";
import { matching } from "../../assets/web/concepts/scene.js";

const frame = { left: 0, top: 0, right: 300, bottom: 200 };

test("in a crowd no label lies on another or leaves the frame, and the first to choose has one", () => {
  const items = Array.from({ length: 60 }, (_, i) => ({ x: (i * 67) % 300, y: (i * 41) % 200, radius: 4, width: 70, height: 14 }));
  const order = [...items.keys()].reverse();
  const boxes = placeLabels(items, order, frame, 1);
  const shown = boxes.filter(Boolean);
  assert.ok(boxes[59] && shown.length > 3 && shown.length < 60);
  for (const box of shown) {
    assert.equal(shown.filter((other) => overlap(box, other)).length, 1);
    assert.ok(box.left >= 0 && box.right <= 300 && box.top >= 0 && box.bottom <= 200);
  }
});

test("two hills get two closed outlines", () => {
  const height = (x, y) => Math.max(...[12, 36].map((middle) => 8 - Math.hypot(x - middle, y - 12)));
  const field = Float32Array.from({ length: 50 * 25 }, (_, at) => height(at % 50, Math.floor(at / 50)));
  assert.equal(outline(field, 50, 25).match(/M[^Z]+Z/g).length, 2);
});

test("a search finds the very concept first, then whole words, beginnings and parts of words", () => {
  const labels = ["biodiversity", "soil", "genetic diversity", "diversityplus", "Diversity"];
  const nodes = labels.map((label) => ({ label, variants: label === "soil" ? ["soils"] : [] }));
  assert.deepEqual(matching(nodes, "diversity"), [4, 2, 3, 0]);
  assert.deepEqual(matching(nodes, "soils"), [1]);
});
