/** Runs precompile.py in Pyodide: `node precompile.js runtime OUT WHEEL`, or `library OUT FILE…`. */

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const here = dirname(fileURLToPath(import.meta.url));
const [job, out, ...rest] = process.argv.slice(2);

/**
 * Each tier has what its code imports and no earlier tier has; `extras` has the rest. The core
 * starts every lab, `reading` serves treelab's public names and files, and `common` the Python panel.
 */
const TIERS = {
  core: "import heapq, numpy.typing, pkgutil",
  masked: "import numpy.ma", // which np.unique and np.median import
  reading:
    "import calendar, csv, difflib, encodings.cp437, gzip, string, tomllib, unicodedata, urllib.parse",
  common:
    "import sitecustomize; sitecustomize.start_event_loop(); import base64, html, numpy.rec, signal",
  random: "import numpy.random",
};

/** Frozen modules are in the WebAssembly already, and the stand-ins of sitecustomize have no spec. */
const IMPORTED = `import sys
" ".join(n for n, m in sys.modules.items() if getattr(getattr(m, "__spec__", None), "origin", "frozen") != "frozen")`;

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
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/out/numpy" });
  const tracer = await loadPyodide({
    env,
    async fsInit(FS, { sitePackages }) {
      const sitecustomize = readFileSync(join(here, "sitecustomize.py"));
      FS.writeFile(`${sitePackages}/sitecustomize.py`, sitecustomize);
      FS.writeFile(`${sitePackages}/browser_imports.py`, ""); // this Python has its own files
    },
  });
  tracer.mountNodeFS("/numpy", join(out, "numpy"));
  tracer.runPython("import sys; sys.path.append('/numpy')");
  const tiers = Object.entries(TIERS).map(([tier, code]) => [
    tier,
    tracer.runPython(`${code}\n${IMPORTED}`).split(" "),
  ]);
  argv.push(basename(wheel), JSON.stringify(Object.fromEntries(tiers)));
}
pyodide.runPython(`import sys; sys.path.append('/py'); sys.argv = ${JSON.stringify(argv)}`);
pyodide.runPython(readFileSync(join(here, "precompile.py"), "utf8"));
