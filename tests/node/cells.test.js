import assert from "node:assert/strict";
import { test } from "node:test";
import { readEntry, withCells } from "../../app/labs/explain/cells.js";

test("a number is read as people type it", () => {
  const typed = [" 45 ", "0,5", "0,425", "−3", "+.5", "1,234.5", "1,200,000", "1e3", "", "NA"];
  const cells = ["45", "0.5", "0.425", "-3", "0.5", "1234.5", "1200000", "1000", "", ""];
  assert.deepEqual(
    typed.map((entry) => readEntry(entry, false)),
    cells.map((cell) => ({ cell })),
  );
});

test("what could be two numbers, or is none, is refused", () => {
  for (const entry of ["1,200", "40%", "0x10", "Infinity", "1e400", "1.2.3", "4 5"])
    assert.ok("fault" in readEntry(entry, false), entry);
});

test("a date must be one that the calendar has", () => {
  assert.deepEqual(readEntry("1970-01-03 12:00", true), { cell: "2.5" });
  for (const entry of ["2023-02-29", "01/02/2024", "5"])
    assert.ok("fault" in readEntry(entry, true));
});

test("a typed value replaces the earlier one for its predictor", () => {
  const changes = [
    { place: 4, cell: "" },
    { place: 1, cell: "2" },
  ];
  assert.equal(withCells("4,new_10,5", changes), "1,2_4,_10,5");
});
