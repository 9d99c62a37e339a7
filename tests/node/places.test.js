import assert from "node:assert/strict";
import { test } from "node:test";
import { cellOf, scaleOf } from "../../app/widgets/axes.js";
import { nearestIndex } from "../../app/widgets/geometry.js";
import { knife } from "../../app/widgets/knife.js";
import { subtreeOf } from "../../app/widgets/subtree.js";

const MARCH = [19783, 19813];

test("a table of numbers names levels and dates, and leaves numbers alone", () => {
  assert.equal(cellOf({ levels: ["Bad", "Good"] }, 1), "Good");
  assert.equal(cellOf({ isDate: true, levels: [] }, MARCH[0]), "2024-03-01");
  assert.equal(cellOf({ levels: [] }, 1.25), 1.25);
});

test("the knife says at which date it will cut", () => {
  const scene = { x: { name: "Sown", domain: MARCH, isDate: true }, y: { domain: [0, 1] } };
  const regions = { node: [0], x0: [MARCH[0]], x1: [MARCH[1]], y0: [0], y1: [1] };
  const subtree = subtreeOf({ left: [0], column: [-1], regions });
  const { focusTip } = knife({ scene, subtree, axis: "x" }).draw({
    pen: { line() {} },
    area: { left: 0, right: 300, top: 0, bottom: 100 },
    x: scaleOf(scene.x, 0, 300),
    y: scaleOf(scene.y, 100, 0),
    memory: { knife: { x: 90, y: 50 } },
  });
  assert.equal(focusTip.title, "Cut: Sown < 2024-03-10");
});

test("the nearest item is the first of any that tie, and none is beyond reach", () => {
  const from = (place) => (stop) => Math.abs(stop - place);
  assert.equal(nearestIndex([0, 4, 8], from(6)), 1);
  assert.equal(nearestIndex([0, 4, 8], from(20), 10), -1);
});
