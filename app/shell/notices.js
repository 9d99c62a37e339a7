/** The line above the panels, which says what was decided about the link, the table or the result. */

import { html, nothing } from "lit";
import { datasetOf, repeatsNote } from "../labs/kit/data.js";
import { count } from "../widgets/format.js";
import { openButton } from "./tables/opening.js";

/**
 * @import { TreeLab } from "./element.js"
 * @import { View } from "./view.js"
 */

/**
 * @param {TreeLab} element
 * @param {View | null} view
 */
export function notices(element, view) {
  const { session } = element;
  const ofTable = view ? datasetOf(view.settings).notes : [];
  const isFolded = ofTable.length > 1;
  const notes = [
    ...session.problems,
    ...(isFolded ? [] : ofTable),
    ...(view ? [repeatsNote(view.settings) ?? [], view.result.notes ?? []].flat() : []),
  ];
  const isSeen = notes.length || isFolded || session.setAside;
  return html`<div role="status" class="notices ${isSeen ? "notice" : "unseen"}">${notes.join(" ")}
    ${isFolded ? tableNotesButton(element, ofTable) : nothing}
    ${session.awaited ? openButton(element, "Open the file…") : nothing}${setAside(session)}</div>`;
}

/**
 * @param {TreeLab} element
 * @param {string[]} notes
 */
function tableNotesButton(element, notes) {
  const list = () => html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
  const open = () => element.openDialog("How the table was prepared", list);
  return html`<button class="link" name="table-notes" aria-haspopup="dialog" @click=${open}>
    ${count(notes.length, "note")} on how the table was prepared</button>`;
}

/** @param {TreeLab["session"]} session */
function setAside(session) {
  if (!session.setAside) return nothing;
  return html`Your ${session.setAside.names.join(" and ")} were set aside.
    <button name="restore" @click=${() => session.restore()}>Go back to them</button>`;
}
