import { readFileSync } from "node:fs";

/** Return some examples that the Python tests check too. */
export const examples = (name) =>
  JSON.parse(readFileSync(new URL(`../examples/${name}.json`, import.meta.url), "utf8"));
