/** Bundles the page with esbuild: `node bundle.js ASSETS LAB…`. Prints the files to load first, and those that went in. */

import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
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
const UNPACKER = "app/runtime/unpacker.js";
const worker = await build({
  ...common,
  entryPoints: [WORKER, UNPACKER],
  external: ["node:*", "ws"],
});
/** @param {string} entry */
const workerName = (entry) => JSON.stringify(filesOf(worker.metafile, entry)[0]);

const HEAD_START = "app/shell/head-start.js";
const APP = "app/shell/element.js";
const appOptions = {
  ...common,
  entryPoints: { app: APP, "head-start": HEAD_START },
  splitting: true,
  define: { WORKER_FILE: workerName(WORKER), UNPACKER_FILE: workerName(UNPACKER) },
};

/**
 * esbuild makes a chunk for each set of entry points that share a module, which would cut the shell
 * into thirty files. Once all that the shell loads later imports it, its modules share one set.
 * @param {import("esbuild").Metafile} metafile
 * @returns {import("esbuild").Plugin}
 */
function keepingShellWhole({ outputs }) {
  const entries = Object.values(outputs).map(({ entryPoint }) => entryPoint ?? "");
  const later = entries.filter(
    (file) => file.startsWith("app/") && ![APP, HEAD_START].includes(file),
  );
  const paths = new Set(later.map((file) => resolve(file)));
  return {
    name: "keep-shell-whole",
    setup({ onLoad }) {
      onLoad({ filter: /\.js$/ }, async ({ path }) => {
        if (!paths.has(path)) return;
        return {
          contents: `import ${JSON.stringify(resolve(APP))};${await readFile(path, "utf8")}`,
        };
      });
    },
  };
}

const trial = await build({ ...appOptions, write: false });
const app = await build({ ...appOptions, plugins: [keepingShellWhole(trial.metafile)] });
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
