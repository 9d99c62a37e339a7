import assert from "node:assert/strict";
import { test } from "node:test";
import { selectIfAny } from "../../app/labs/kit/selectors.js";
import { examples } from "./examples.js";

const { selector, examples: cases } = examples("selectors");

for (const [settings, item] of cases) {
  test(`${JSON.stringify(settings)} selects ${item}, as in Python`, () => {
    assert.equal(selectIfAny(selector, settings), item);
  });
}
