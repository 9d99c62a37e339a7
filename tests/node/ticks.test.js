import assert from "node:assert/strict";
import { test } from "node:test";
import { ticksOf } from "../../app/widgets/axes.js";
import { fixed, number, percent } from "../../app/widgets/format.js";
import { examples } from "./examples.js";

const labels = (axis, n) => ticksOf({ title: "", ...axis }, n).map(([, label]) => label);

test("ticks are round numbers, with real minus signs", () => {
  assert.deepEqual(labels({ domain: [-0.6, 1.1] }, 4), ["−0.5", "0", "0.5", "1"]);
});

test("a count has no fractional ticks", () => {
  assert.deepEqual(labels({ domain: [1, 3], whole: true }, 8), ["1", "2", "3"]);
});

test("a log axis thins its ticks to the room", () => {
  assert.deepEqual(labels({ domain: [1, 20], log: true }, 6), ["1", "2", "5", "10", "20"]);
  assert.deepEqual(labels({ domain: [1, 2000], log: true }, 3), ["1", "10", "100", "1,000"]);
});

test("levels and dates are written in words", () => {
  assert.deepEqual(labels({ domain: [-0.5, 1.5], levels: ["no", "yes"] }, 4), ["no", "yes"]);
  assert.deepEqual(labels({ domain: [0, 2], isDate: true }, 2), [
    "1970-01-01",
    "1970-01-02",
    "1970-01-03",
  ]);
});

test("at any scale there are ticks, inside the axis, with different labels", () => {
  for (let power = -12; power <= 12; power++) {
    for (const [low, high] of [
      [0, 1],
      [-3.3, 7.1],
      [1, 1.9],
    ]) {
      const domain = [low * 10 ** power, high * 10 ** power];
      const ticks = ticksOf({ title: "", domain }, 5);
      assert.ok(ticks.length > 1 && ticks.every(([at]) => at >= domain[0] && at <= domain[1]));
      assert.equal(new Set(ticks.map(([, label]) => label)).size, ticks.length, `${domain}`);
    }
  }
});

test("numbers are written as Python writes them in sentences", () => {
  for (const [name, value, digits, text] of examples("numbers"))
    assert.equal({ fixed, number, percent }[name](value, digits), text);
});
