/** Share's part for instructors: the lab as it stands as a step of a lesson file, and its facts. */

import { html, nothing } from "lit";
import meanings from "#generated/facts.json";
import { loadLab } from "../../labs/index.js";
import { readable } from "../address.js";
import { askPython } from "../lesson/own/file.js";
import { writeKeys } from "../link.js";
import { viewText } from "../results.js";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {[name: string, text: string, isNumber: boolean]} Fact
 */

const WIDTH = 96;

export class LessonStep {
  /** The facts that it is to ask for. @type {Set<string>} */
  asked = new Set();

  /**
   * @param {string} lab
   * @param {URLSearchParams} keys
   * @param {Fact[]} facts
   * @param {string} view that they are for
   */
  constructor(lab, keys, facts, view) {
    this.view = view;
    this.lab = lab;
    this.keys = keys;
    this.facts = facts;
  }

  /** Return the step that is on screen. @param {TreeLab["session"]} session */
  static async of({ shown, channel }) {
    if (!shown) return null;
    const lab = await loadLab(shown.id); // as it is outside any lesson
    const keys = writeKeys(shown.id, lab, shown.values, []);
    if (shown.values.data === "own") keys.set("data", shown.values.file);
    for (const key of ["v", "all", "hide", "theme", "file", "read"]) keys.delete(key);
    if (keys.get("step") === "1") keys.delete("step");
    const { facts } = await askPython(
      "written_facts",
      [],
      [channel.number, shown.serial, viewText(shown)],
    );
    return new LessonStep(shown.id, keys, facts ?? [], viewText(shown));
  }

  /** Return whether it is still what is on screen. @param {TreeLab["session"]} session */
  isOf({ shown }) {
    return !!shown && viewText(shown) === this.view;
  }

  /** @param {string[] | null} panels those to show, unless all are */
  toml(panels) {
    const names = `Facts, to quote in {braces} or to give as an answer: ${this.facts.map(([name]) => name).join(", ")}`;
    const comment = names.match(new RegExp(`.{1,${WIDTH}}( |$)`, "g")) ?? [];
    const question = (/** @type {string} */ name) => [
      "",
      "[[step.question]]",
      `id = "${this.lab}_${name}"`,
      `ask = ${JSON.stringify(`Find this: ${meanings[this.lab][name].split(";")[0]}.`)}`,
      `answer = "${name}"`,
    ];
    return [
      "[[step]]",
      `link = "${readable(this.keys)}"`,
      ...(panels ? [`show = [${panels.map((id) => `"${id}"`).join(", ")}]`] : []),
      ...comment.map((line) => `# ${line.trim()}`),
      "text = '''\n**Say what to do.** Then say what to notice.\n'''",
      ...[...this.asked].flatMap(question),
      "",
    ].join("\n");
  }

  /**
   * Return the facts, each with its value, its meaning and a tick that asks for it.
   * @param {() => void} onTick
   */
  table(onTick) {
    const row = (/** @type {Fact} */ [name, text, isNumber]) => {
      const tick = () => {
        if (!this.asked.delete(name)) this.asked.add(name);
        onTick();
      };
      const box = html`<input type="checkbox" aria-label="Ask for ${name}" .checked=${this.asked.has(name)} @change=${tick}>`;
      return html`<tr><td>${isNumber ? box : nothing}</td><th scope="row"><code>{${name}}</code></th>
        <td>${text}</td><td>${meanings[this.lab][name]}</td></tr>`;
    };
    return html`<div class="scroll" tabindex="0" role="group" aria-label="Facts"><table class="facts">
      <thead><tr><th>Ask</th><th>Quote</th><th>Now</th><th>Meaning</th></tr></thead>
      <tbody>${this.facts.map(row)}</tbody></table></div>`;
  }
}
