/** Typed values, as the key `case` spells them: "1,45_3,_4,new". */

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?$/;
const BLANK = /^(|\?|-|na|n\/a|nan|blank|missing)$/i;

/**
 * Return the key's cells by their predictors' places.
 * @param {string} typed
 * @returns {Record<number, string>}
 */
export const cellsOf = (typed) =>
  Object.fromEntries(typed ? typed.split("_").map((each) => each.split(",")) : []);

/**
 * Return the key with some cells in place of any that it had for those predictors.
 * @param {string} typed
 * @param {{ place: number, cell: string }[]} changes
 */
export function withCells(typed, changes) {
  const cells = cellsOf(typed);
  for (const { place, cell } of changes) cells[place] = cell;
  return Object.entries(cells).join("_");
}

/**
 * Return the cell for what was typed as a number or a date, or else what is wrong with it.
 * @param {string} entry
 * @param {boolean} isDate
 * @returns {{ cell: string } | { fault: string }}
 */
export function readEntry(entry, isDate) {
  const text = entry.trim().replace("−", "-");
  if (BLANK.test(text)) return { cell: "" };
  if (isDate) {
    const [, day, time = "00:00"] = DATE.exec(text) ?? [];
    const moment = new Date(`${day}T${time}Z`);
    const isReal = moment.toJSON()?.startsWith(day);
    return isReal ? { cell: `${+moment / 864e5}` } : { fault: "a date such as 2024-03-31" };
  }
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))
    return { fault: "a number without a comma that could mean thousands or decimals" };
  const plain = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)
    ? text.replaceAll(",", "")
    : text.replace(",", ".");
  if (!NUMBER.test(plain)) return { fault: "a plain number" };
  const size = Math.abs(Number(plain));
  const isInRange = size < 1e99 && (size > 1e-99 || !size);
  return isInRange ? { cell: `${Number(plain)}` } : { fault: "a number of at most 99 digits" };
}
