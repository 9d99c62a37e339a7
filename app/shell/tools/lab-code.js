/** The Python behind the picture on screen. */

import { sharedPython } from "../../runtime/shared-python.js";
import { supply, tableOf } from "../tables/tables.js";

/** @typedef {{ script: string, reference: string, files: string[], exercises: { id: string, title: string, code: string }[] }} LabCode */

/** @param {import("../element.js").TreeLab} element @returns {Promise<LabCode>} */
export async function labCode({ session }) {
  const { id, values = {} } = session.shown ?? {};
  const [python, table] = [sharedPython(), tableOf(values)];
  if (table) await supply(python, table);
  const answer = await python.call(
    "lab_code",
    id,
    JSON.stringify({ ...values, table: table?.token }),
  );
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}
