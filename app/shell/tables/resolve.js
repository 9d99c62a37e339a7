/** Finding the table that a link's `data` names, when it is not a bundled one. */

import { DATASETS } from "../../labs/shared/data.js";
import { brief } from "../link.js";
import { readColumns } from "./columns.js";
import { loadHosted, ownKeys, restoreOwn, tableOf, useOwn } from "./tables.js";

/**
 * Return why the table cannot be used, or null if it can.
 * @param {Record<string, any>} values @param {import("../../labs/shared/settings.js").Setting<any>} [setting]
 * @returns {Promise<{ problem: string, needsFile?: boolean } | null>}
 */
export async function resolveTable(values, setting) {
  if (setting?.kind !== "dataset" || DATASETS.some(({ id }) => id === values.data)) return null;
  if (values.data === "own") {
    const own = await restoreOwn();
    if (!own || (values.file && values.file !== own.file.name)) {
      const file = values.file ? `the file “${values.file}”` : "a table of its maker's own";
      const problem = `This link was made with ${file}, which links never carry. Open your copy of it to see the same.`;
      return { problem, needsFile: true };
    }
    const isOther = values.columns && values.columns !== ownKeys(values).columns;
    const columns = isOther && readColumns(own.choices.names ?? [], values.columns);
    const failure =
      columns && (await useOwn(own.file, { ...own.choices, ...columns }).catch((error) => error));
    if (failure instanceof Error || columns === null)
      return { problem: "“columns” does not fit your table." };
  } else {
    const failure = await loadHosted(values).catch((error) => error);
    if (failure) return { problem: `“data” names “${brief(values.data)}”. ${failure.message}` };
  }
  Object.assign(values, ownKeys(values));
  const entry = tableOf(values)?.entry;
  return entry && setting.accepts(entry)
    ? null
    : { problem: "“data” names a table that this lab cannot use." };
}
