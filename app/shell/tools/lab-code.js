/** What is on screen, as Python is asked about it, and the code behind it. */

import { stored } from "../../labs/kit/stored.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { viewText } from "../answers.js";
import { supply, tableOf } from "../tables/tables.js";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {{ id: string, title: string, code: string }} Tab with its code as it is before any edit
 * @typedef {{ tab: Tab, reference: string, files: string[] }} LabCode
 */

/** Edited code by tab: a lab's name with its data's. */
export const edits = stored("code.v1");

/** The tab that is the same in every lab. @type {Tab} */
export const SCRATCH = {
  id: "scratch",
  title: "Scratch",
  code: `# Your own code. It stays as you go from lab to lab.
from treelab import RandomForestClassifier, load_dataset

table = load_dataset("penguins")
display(table.head(3))

X, y = table.drop(columns=table.response), table[table.response]
forest = RandomForestClassifier(30, random_state=1).fit(X, y)
plot(forest)
plot(X.columns, forest.feature_importances_, ylabel="Importance")
`,
};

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
  return { ...answer, tab: { ...tab, code: answer.script } };
}
