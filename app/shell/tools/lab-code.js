/** What is on screen, as Python is asked about it, and the code behind it. */

import { stored } from "../../labs/kit/stored.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { viewText } from "../answers.js";
import { supply, tableOf } from "../tables/tables.js";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {{ id: string, title: string, code: string }} Tab
 * @typedef {{ tabs: Tab[], reference: string, files: string[] }} LabCode the first tab is the lab's
 */

/** Edited code by tab: a lab's name with its data's. */
export const edits = stored("code.v1");

/**
 * Return what is on screen, as Python is asked about it.
 * @param {TreeLab} element
 */
export function onScreen({ session: { shown, channel } }) {
  const { id = "", values = {} } = shown ?? {};
  const view = shown ? viewText(shown) : "";
  return { id, values, table: tableOf(values), channel: channel.number, view };
}

/**
 * @param {TreeLab} element
 * @returns {Promise<LabCode>}
 */
export async function labCode(element) {
  const [python, { id, values, table, channel, view }] = [sharedPython(), onScreen(element)];
  if (table) await supply(python, table);
  const answer = await python.call("lab_code", channel, view);
  if (answer.problem) throw new Error(answer.problem);
  const tab = { id: `${id} ${values.file || values.data || ""}`, title: "This lab" };
  return { ...answer, tabs: [{ ...tab, code: answer.script }] };
}
