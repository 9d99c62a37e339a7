/** The Export dialog's part on the report, which may gather several labs. */

import { html, nothing } from "lit";
import { download } from "../../labs/kit/download.js";
import { checkbox } from "../../labs/kit/fields.js";
import { inDatabase } from "../database.js";
import { DialogState, problemNotice } from "../dialog-state.js";
import { reportFile } from "./file.js";
import { sectionOf } from "./section.js";

/**
 * @import { Source } from "../tools/pictures.js"
 * @import { Section } from "./section.js"
 */

const storage = inDatabase("report.v1");

/**
 * The sections that were kept, in order. Where storage is blocked, they last for the visit.
 * @type {Section[]}
 */
let kept = [];

/**
 * What has been typed in each lab, which outlasts the dialog.
 * @type {Record<string, string>}
 */
const notes = {};

export class ReportForm extends DialogState {
  /** The titles of the pictures that were unticked. */
  #omitted = new Set();

  /** @param {import("../element.js").TreeLab} element */
  constructor(element) {
    super(() => element.requestUpdate());
    this.element = element;
    this.attempt(() => this.#read());
  }

  /**
   * @param {Source[]} pictures those on screen
   * @param {string} [script] unless it is still to come
   */
  render(pictures, script) {
    const { session } = this.element;
    const lab = session.shown?.id ?? "";
    const present = () =>
      sectionOf(session, {
        pictures: pictures.filter(({ title }) => !this.#omitted.has(title)),
        script: script ?? "",
        notes: notes[lab] ?? "",
      });
    const save = async () =>
      download("report.html", reportFile(withSection(kept, await present()), new Date()));
    const keep = async () => {
      const section = await present();
      await this.#change((sections) => withSection(sections, section));
    };
    const tick = (/** @type {Source} */ { title }) =>
      checkbox(title, "figure", !this.#omitted.has(title), (isOn) => {
        this.#omitted[isOn ? "delete" : "add"](title);
        this.element.requestUpdate();
      });
    const type = (/** @type {Event} */ event) => {
      notes[lab] = /** @type {HTMLTextAreaElement} */ (event.target).value;
    };
    return html`<section class="report"><h3>A report</h3>
      <p class="note">One file with the data's description, your choices, the scores, the script and these figures.</p>
      <div class="row">${pictures.map(tick)}</div>
      <textarea rows="2" aria-label="Your notes" placeholder="Your notes" .value=${notes[lab] ?? ""} @input=${type}></textarea>
      ${kept.length ? html`<ul aria-label="Kept for the report">${kept.map((section) => this.#keptLine(section))}</ul>` : nothing}
      ${problemNotice(this.problem)}
      <div class="row">
        <button class="primary" ?disabled=${!script} @click=${() => this.attempt(save)}>Download the report</button>
        <button ?disabled=${!script} @click=${() => this.attempt(keep)}>Keep this, and add more later</button>
      </div></section>`;
  }

  /** @param {Section} section */
  #keptLine({ question, data, link }) {
    const remove = () => this.#change((sections) => sections.filter((each) => each.link !== link));
    return html`<li class="row"><span>Kept: ${question} <span class="muted">${data?.title}</span></span>
      <button class="quiet link" aria-label="Remove “${question}”" @click=${() => this.attempt(remove)}>Remove</button></li>`;
  }

  async #read() {
    kept = (await storage.read()) ?? kept;
  }

  /** @param {(sections: Section[]) => Section[]} change of what is stored, perhaps by another tab */
  async #change(change) {
    await this.#read();
    kept = change(kept);
    if (!(await storage.write(kept)))
      throw new Error("This browser would not store the report, so download it before you leave.");
  }
}

/**
 * Return some sections with another, which takes the place of one that has the same link.
 * @param {Section[]} sections
 * @param {Section} section
 */
function withSection(sections, section) {
  const place = sections.findIndex(({ link }) => link === section.link);
  if (place < 0) return [...sections, section];
  return sections.with(place, { ...section, notes: section.notes || sections[place].notes });
}
