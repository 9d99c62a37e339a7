/** What is on screen, as Python is asked about it, and the code behind it. */

import { stored } from "../../labs/kit/stored.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { supply, tableOf } from "../tables/tables.js";
import { viewOf } from "../view.js";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {{ id: string, title: string, code: string }} Tab
 * @typedef {{ tabs: Tab[], reference: string, files: string[] }} LabCode the first tab is the lab's
 */

/** Edited code by tab: a lab's name with its data's, or an exercise's name. */
export const edits = stored("code.v1");

/**
 * Return the lab on screen, any table of the student's, and the settings that give its picture.
 * @param {TreeLab} element
 */
export function onScreen(element) {
  const { shown, run } = element.session;
  const { id = "", lab, values = {} } = shown ?? {};
  const [table, view] = [tableOf(values), viewOf(element)];
  const isCutShort = view && !view.isComplete && run?.status === "stopped";
  /** @type {Record<string, any>} */
  const settings = { ...values, ...(isCutShort ? lab?.reached?.(view) : {}), table: table?.token };
  return { id, table, settings };
}

/**
 * @param {TreeLab} element
 * @returns {Promise<LabCode>}
 */
export async function labCode(element) {
  const [python, { id, table, settings }] = [sharedPython(), onScreen(element)];
  if (table) await supply(python, table);
  const answer = await python.call("lab_code", id, JSON.stringify(settings));
  if (answer.problem) throw new Error(answer.problem);
  const { script, exercises, reference, files } = answer;
  const tab = { id: `${id} ${settings.file || settings.data || ""}`, title: "This lab" };
  return { tabs: [{ ...tab, code: script }, ...exercises], reference, files };
}
