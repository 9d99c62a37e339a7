/** Prints every lab's settings and steps as JSON: `node declarations.js GENERATED`. */

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const generated = process.argv[2];
const outfile = join(generated, "declarations.mjs");

const contents = `
import { LABS } from "./app/labs/index.js";
import { declarationsOf, defaultsOf, fittedOf } from "./app/shell/link.js";
export const labs = await Promise.all(LABS.map(async ({ id, title, load }) => {
  const { lab } = await load();
  return { id, title, settings: declarationsOf(lab), fitted: fittedOf(lab, defaultsOf(lab, 1)) };
}));`;

await build({
  stdin: { contents, resolveDir: process.cwd() },
  bundle: true,
  platform: "node",
  format: "esm",
  outfile,
  loader: { ".css": "text" },
  alias: { "#generated": generated },
  logLevel: "error",
});
console.log(JSON.stringify((await import(pathToFileURL(outfile).href)).labs));
