/**
 * The reader's options as a link carries them, with columns and sheets by place and never by name:
 * "header-1,separator-59,3-text" says that the first row holds names, that character 59 (;) parts
 * the cells, and that column 3 is text. "auto" leaves every guess to the reader.
 */

/**
 * @typedef {object} Options Those of `read_table`.
 * @property {Record<string, string>} [kinds]
 * @property {boolean} [header]
 * @property {string} [encoding]
 * @property {string} [separator]
 * @property {string} [sheet]
 */

/** The kinds that a column can be read as, with their labels. */
export const KINDS = {
  number: "number",
  "number with decimal comma": "number, decimal comma",
  "date, day first": "date, day first",
  "date, month first": "date, month first",
  text: "text",
  verbatim: "text, verbatim",
};

/** @param {string} kind */
const spellKind = (kind) => kind.replace(/\W+/g, "-");

/** @param {import("./tables.js").Choices} choices */
export function spellOptions({ options = {}, names = [], sheets = [] }) {
  const { kinds = {}, header, encoding, separator, sheet } = options;
  const items = [
    header !== undefined && `header-${Number(header)}`,
    encoding && `encoding-${encoding}`,
    separator && `separator-${separator === "none" ? separator : separator.codePointAt(0)}`,
    sheet && `sheet-${sheets.indexOf(sheet) + 1}`,
    ...names.map((name, i) => Object.hasOwn(kinds, name) && `${i + 1}-${spellKind(kinds[name])}`),
  ];
  return items.filter(Boolean).join() || "auto";
}
