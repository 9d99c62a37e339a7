/** Bundles the page with esbuild: `node bundle.js ASSETS LAB…`. Prints the files to load first, and those that went in. */

import { basename, join } from "node:path";
import { build } from "esbuild";

const [outdir, ...labs] = process.argv.slice(2);

/** @type {import("esbuild").BuildOptions & { metafile: true }} */
const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
  entryNames: "[name]-[hash]",
  loader: { ".css": "text", ".woff2": "file" },
  metafile: true,
  logLevel: "error",
};

/** @param {import("esbuild").Metafile} metafile @param {string} entry */
function filesOf({ outputs }, entry) {
  const files = new Set(Object.keys(outputs).filter((file) => outputs[file].entryPoint === entry));
  for (const file of files) {
    for (const { path, kind } of outputs[file].imports) {
      if (kind === "import-statement" && path in outputs) files.add(path);
    }
  }
  return [...files].map((file) => basename(file));
}

const WORKER = "app/runtime/worker.js";
const worker = await build({ ...common, entryPoints: [WORKER], external: ["node:*", "ws"] });
const [workerFile] = filesOf(worker.metafile, WORKER);

const HEAD_START = "app/shell/head-start.js";
const APP = "app/shell/element.js";
const app = await build({
  ...common,
  entryPoints: { app: APP, "head-start": HEAD_START },
  splitting: true,
  define: { WORKER_FILE: JSON.stringify(workerFile) },
});
const files = filesOf(app.metafile, APP);

const PRELOAD = "app/shell/preload.js";
const labFiles = labs.map((lab) => [
  lab,
  filesOf(app.metafile, `app/labs/${lab}/lab.js`).filter((file) => !files.includes(file)),
]);
const preloader = await build({
  ...common,
  entryPoints: [PRELOAD],
  define: { LAB_FILES: JSON.stringify(Object.fromEntries(labFiles)) },
});
const [preload] = filesOf(preloader.metafile, PRELOAD);

await build({
  entryPoints: ["app/shell/embed.js"],
  target: "es2017",
  supported: { "dynamic-import": true },
  minify: true,
  outfile: join(outdir, "..", "embed.js"),
  define: { APP_FILE: JSON.stringify(`./assets/${files[0]}`) },
});
const inputs = [app, worker].flatMap(({ metafile }) => Object.keys(metafile.inputs));
console.log(
  JSON.stringify({ files, inputs, preload, headStart: filesOf(app.metafile, HEAD_START) }),
);
