import assert from "node:assert/strict";
import { test } from "node:test";
import { gridOf } from "../../app/shell/grid.js";

const layout = { areas: ["a b c", "a d d"], columns: "4fr 5fr 2fr", rows: "3fr 2fr" };

test("with every panel, the layout is the lab's own", () => {
  assert.deepEqual(gridOf(layout, ["d", "a", "b", "c"]), layout);
});

test("panels keep their sides, and take the room of those that are not on show", () => {
  assert.deepEqual(gridOf(layout, ["a", "b"]).areas, ["a b", "a b"]);
  assert.deepEqual(gridOf(layout, ["a", "c", "d"]).areas, ["a c c", "a d d"]);
  assert.deepEqual(gridOf(layout, ["d"]), { areas: ["d d"], columns: "5fr 2fr", rows: "1fr" });
});

test("any choice of panels fills the grid with one rectangle each", () => {
  for (let choice = 1; choice < 16; choice++) {
    const ids = [..."abcd"].filter((_, bit) => choice & (1 << bit));
    const cells = gridOf(layout, ids).areas.map((row) => row.split(" "));
    assert.deepEqual([...new Set(cells.flat())].sort(), ids);
    for (const id of ids) {
      const spans = cells
        .filter((row) => row.includes(id))
        .map((row) => row.map((cell) => cell === id).join());
      assert.equal(new Set(spans).size, 1);
    }
  }
});
