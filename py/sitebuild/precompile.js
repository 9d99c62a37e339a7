/** Runs precompile.py in Pyodide: `node precompile.js runtime OUT WHEEL`, or `library OUT FILE…`. */

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const here = dirname(fileURLToPath(import.meta.url));
const [job, out, ...rest] = process.argv.slice(2);

/** What the labs use at once. Anything missed here still imports, after one more download. */
const START_UP = `
import sys
sys.path += ["/py", "/numpy"]
import importlib.machinery, treelab.bridge, treelab.labs.prune.experiment, treelab.panel.console, zipimport
import treelab.labs.kit.examples, treelab.panel.code, treelab.public, treelab.models.exports, difflib
import treelab.labs.kit.catalogue, treelab.labs.kit.own
import treelab.labs.start.experiment, treelab.labs.start.facts
import encodings.cp437, numpy.ma, numpy.rec, tomllib
" ".join(sys.modules)`;

// Without the columns that underline a traceback, bytecode is a quarter less to fetch.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/py", dirname(here));
pyodide.mountNodeFS("/out", out);
const argv = ["precompile.py", job];
if (job === "library") argv.push(...rest);
else {
  const [wheel] = rest;
  pyodide.mountNodeFS("/wheel", dirname(wheel));
  // A second Python unpacks numpy, so that the first imports nothing that start-up would not.
  const tracer = await loadPyodide({ env });
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/out/numpy" });
  tracer.mountNodeFS("/py", dirname(here));
  tracer.mountNodeFS("/numpy", join(out, "numpy"));
  argv.push(basename(wheel), tracer.runPython(START_UP));
}
pyodide.runPython(`import sys; sys.argv = ${JSON.stringify(argv)}`);
pyodide.runPython(readFileSync(join(here, "precompile.py"), "utf8"));
