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
 *
 * @typedef {{ columns: { name: string }[], sheets?: string[] }} Contents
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

const KIND_BY_SPELLING = new Map(Object.keys(KINDS).map((kind) => [spellKind(kind), kind]));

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

/**
 * Return the options that a link's text gives a file. Throw if it lacks a sheet or column of theirs.
 * @param {string} text a value of the key `read`
 * @param {(options: Options) => Promise<Contents>} read reads the file
 */
export async function readOptions(text, read) {
  const items = [...text.matchAll(/(\w+)-([^,]+)/g)].map(([, key, value]) => [key, value]);
  const { header, encoding, separator, sheet } = Object.fromEntries(items);
  /** @type {Options} */
  const options = {};
  if (header) options.header = header === "1";
  if (encoding) options.encoding = encoding;
  if (separator)
    options.separator = separator === "none" ? separator : String.fromCodePoint(Number(separator));
  if (sheet) {
    // A first sheet that is refused still tells which others there are.
    const { sheets = [] } = await read({}).catch((error) => error.cause ?? Promise.reject(error));
    options.sheet = atPlace(sheets, sheet, "sheet");
  }

  const kinds = items.filter(([key]) => /^\d/.test(key));
  if (!kinds.length) return options;
  const { columns } = await read(options);
  const named = kinds.map(([place, kind]) => [
    atPlace(columns, place, "column").name,
    KIND_BY_SPELLING.get(kind),
  ]);
  return { ...options, kinds: Object.fromEntries(named) };
}

/**
 * @template T
 * @param {T[]} items
 * @param {string} place from 1
 * @param {string} what
 */
function atPlace(items, place, what) {
  const item = items[Number(place) - 1];
  if (item === undefined) throw new Error(`The file has no ${what} ${place}.`);
  return item;
}
