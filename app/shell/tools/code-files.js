/** Code from the page as a script or a notebook that runs on any computer with Python. */

import { wheel } from "#generated/library.json";
import { PASTED_NAME } from "../file-fields.js";

/** @import { TableFile } from "../tables/files.js" */

/** Return the address of the library's wheel, with nothing in it that a shell would act on. */
function wheelAddress() {
  const { origin, pathname } = new URL(`../${wheel}`, import.meta.url);
  return origin + pathname.replace(/[^\w%/.~-]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

/**
 * Return the text of a table that was pasted, and so has no file; otherwise null.
 * @param {TableFile | null} file
 */
export function pastedText(file) {
  if (file?.name !== PASTED_NAME) return null;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(file.bytes);
  return text.startsWith("\ufeff") ? text.slice(1) : null;
}

/**
 * Return code with the cells of a pasted table written into it.
 * @param {string} code
 * @param {TableFile | null} file
 */
function withPasted(code, file) {
  const text = pastedText(file);
  if (text === null || !code.includes(PASTED_NAME)) return code;
  const lines = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => JSON.stringify(line));
  const reading = code.replace(/read_table\((['"])pasted\.txt\1/g, "read_table(PASTED");
  return `PASTED = (\n    ${lines.join("\n    ")}\n).encode("utf-8-sig")\n\n${reading}`;
}

/**
 * Return code with the import of `plot` that the Python panel does without.
 * @param {string} code
 */
const withPlot = (code) =>
  /(?<![.\w])plot\(/.test(code) ? `from treelab import plot  # needs matplotlib\n${code}` : code;

/** @param {TableFile | null} file */
const fileAdvice = (file) =>
  file && pastedText(file) === null ? ["Keep the table's file in the same folder."] : [];

/**
 * @param {string} code
 * @param {TableFile | null} file the table that it reads
 */
export function asScript(code, file) {
  const header = [
    "Made with Tree Lab. Install its library first, from the lab's own site:",
    `    python -m pip install ${wheelAddress()}`,
    ...fileAdvice(file),
  ];
  const display = /\bdisplay\(/.test(code)
    ? "display = print  # notebooks and the page draw\n\n"
    : "";
  return `# ${header.join("\n# ")}\n\n${withPlot(display + withPasted(code, file))}`;
}

/**
 * @param {string} code
 * @param {TableFile | null} file the table that it reads
 * @param {string} title
 */
export function asNotebook(code, file, title) {
  const about = "Made with Tree Lab. The first cell installs its library from the lab's own site.";
  const introduction = `# ${title}\n\n${[about, ...fileAdvice(file)].join(" ")}`;
  const runnable = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = [
    { id: "about", cell_type: "markdown", metadata: {}, source: introduction },
    { id: "install", ...runnable, source: `%pip install --quiet ${wheelAddress()}` },
    { id: "lab", ...runnable, source: withPlot(withPasted(code, file)).trimEnd() },
  ];
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify(
    { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells },
    null,
    1,
  );
}
