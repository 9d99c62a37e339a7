/** Installing, on first use, the packages whose wheels are served with the site. */

const installed = new Set();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} names
 */
export function install(pyodide, names) {
  const done = turn.then(() => installNow(pyodide, names));
  turn = done.catch(() => {});
  return done;
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {string[]} wanted
 */
async function installNow(pyodide, wanted) {
  pyodide.runPython("import sitecustomize; sitecustomize.start_event_loop()");
  const names = wanted.filter((name) => !installed.has(name));
  if (!names.length) return;
  try {
    await pyodide.loadPackage("micropip", { messageCallback() {} });
    await pyodide.runPythonAsync(
      `import micropip\nawait micropip.install(${JSON.stringify(names)})`,
    );
    // A wheel that fails to arrive is not reported, so importing is the only proof.
    pyodide.runPython(`import ${names.join(", ")}`);
  } catch {
    throw new Error(
      `The site's copy of ${names.join(" and ")} could not be installed. Check the connection; ` +
        "or the site's .whl files are missing.",
    );
  }
  for (const name of names) installed.add(name);
}
