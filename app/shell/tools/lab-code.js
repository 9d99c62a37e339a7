/** The code behind the picture on screen, and the student's edits of it. */

import { stored } from "../../labs/kit/stored.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { supply } from "../tables/tables.js";
import { onScreen } from "./on-screen.js";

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
 * @param {TreeLab} element
 * @returns {Promise<LabCode>}
 */
export async function labCode(element) {
  const [python, { id, values, table, channel, view }] = [sharedPython(), onScreen(element)];
  if (table) await supply(python, table);
  const answer = await python.ask("lab_code", channel, view);
  const tab = { id: `${id} ${values.file || values.data || ""}`, title: "This lab" };
  return { ...answer, tab: { ...tab, code: answer.script } };
}
