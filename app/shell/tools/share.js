/** Sharing: a link, a QR code and two snippets for the lab as it stands, with a preview. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { checkbox, selectField } from "../../labs/kit/fields.js";
import { readable } from "../address.js";
import { fullName, isHidden, namesIn } from "../hiding.js";
import { manualLink, siteLink } from "../site.js";
import { viewOf } from "../view.js";
import { LessonStep } from "./lesson-step.js";
import { qrCode } from "./qr-code.js";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {{ name: string, label: string, kind?: import("../hiding.js").Kind }} Hideable
 * @typedef {{ hidden: Set<string>, copied: string, step: LessonStep | null }} Choices
 */

const PARTS = {
  nav: "Navigation",
  lesson: "Lesson text",
  score: "Score",
  tools: "Top buttons",
  controls: "All controls",
  actions: "Action buttons",
  own: "Own data",
};

/** @param {TreeLab} element */
export function open(element) {
  const hidden = new Set(namesIn(element.session.state?.values.hide));
  /** @type {Choices} */
  const choices = { hidden, copied: "", step: null };
  element.openDialog("Share", () => body(element, choices), "wide");
}

/** @param {string} text */
const quoted = (text) =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

/**
 * @param {TreeLab} element
 * @param {Choices} choices
 */
function body(element, choices) {
  const { session } = element;
  if (!session.state) return nothing;
  const { lab, values } = session.state;
  const keys = session.keys;
  keys.delete("hide");
  if (choices.hidden.size) keys.set("hide", [...choices.hidden].join());
  const link = readable(siteLink(keys));
  const attributes = [...keys].map(([key, value]) => `${key}=${quoted(value)}`).join(" ");
  const snippets = {
    Link: link,
    Frame: `<iframe src=${quoted(link)} title=${quoted(`Tree Lab: ${session.title}`)} width="100%" height="760" allow="fullscreen" loading="lazy"></iframe>`,
    Element: `<script src=${quoted(new URL("embed.js", link).href)}></script>\n<tree-lab ${attributes}></tree-lab>`,
  };
  const snippet = (/** @type {[string, string]} */ [name, text]) => {
    const copy = (/** @type {any} */ { target }) =>
      copyFrom(element, choices, name, target.previousElementSibling);
    return html`<span class="note">${name}</span><textarea readonly rows="2" aria-label=${name} .value=${text}></textarea>
      <button aria-label="Copy ${name}" @click=${copy}>Copy</button>`;
  };
  const steps = session.steps.all.map(
    (step, i) => /** @type {[string, string]} */ ([`${i + 1}`, `${i + 1}. ${step.action}`]),
  );
  const { theme } = lab.settings;
  return html`<div class="share">
      <div class="snippets">${Object.entries(snippets).map(snippet)}</div>${qrCode(link)}
    </div>
    <p class="note" role="status">${choices.copied} ${caveat(values)}</p>
    <div class="row fields">
      ${steps.length ? selectField("Step", "shared-step", steps, `${session.steps.number}`, (step) => session.steps.goTo(Number(step))) : nothing}
      ${theme.kind === "choice" ? selectField("Theme", "theme", theme.options, values.theme, (chosen) => session.set({ theme: chosen })) : nothing}
      <button name="copy-step" class="end" ?disabled=${!session.isSettled} @click=${() => copyStep(element, choices)}>Copy as a lesson step</button>
    </div>
    ${stepPart(element, choices)}
    ${hiding(element, choices.hidden)}
    <h3>Preview</h3>
    <div class="preview card" inert>${guard([`${keys}`], () => previewOf(keys))}</div>`;
}

/**
 * @param {TreeLab} element
 * @param {Choices} choices
 * @param {string} name
 * @param {HTMLTextAreaElement} box
 */
async function copyFrom(element, choices, name, box) {
  box.select();
  const isCopied = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  choices.copied = isCopied ? `${name} copied.` : `${name} selected: copy it with Ctrl+C.`;
  element.requestUpdate();
}

/**
 * @param {TreeLab} element
 * @param {Choices} choices
 */
async function copyStep(element, choices) {
  if (!choices.step?.isOf(element.session)) choices.step = await LessonStep.of(element.session);
  element.requestUpdate();
  await element.updateComplete;
  const box = element.renderRoot.querySelector(".lesson-step textarea");
  if (box instanceof HTMLTextAreaElement) await copyFrom(element, choices, "Step", box);
}

/**
 * @param {TreeLab} element
 * @param {Choices} choices
 */
function stepPart(element, choices) {
  const { step, hidden } = choices;
  const view = viewOf(element);
  if (!view || !step?.isOf(element.session)) return nothing;
  const all = element.session.state?.lab.panels(view).map(({ id }) => id) ?? [];
  const inStep = element.session.steps.panels.filter((id) => all.includes(id));
  const inSight = element.showsEverything || !inStep.length ? all : [...new Set(inStep)];
  const panels = inSight.filter((id) => !isHidden([...hidden], id, "panel"));
  const toml = step.toml(inSight === all && panels.length === all.length ? null : panels);
  const onTick = () => {
    choices.copied = "";
    element.requestUpdate();
  };
  return html`<div class="lesson-step">
    <textarea readonly rows="9" wrap="off" aria-label="Lesson step" .value=${toml}></textarea>
    ${step.table(onTick)}
    <p class="note">Paste the step into a <a href=${manualLink("lessons")} target="_blank">lesson file</a>.
      To ask for a fact, tick it and copy again.</p></div>`;
}

/** @param {Record<string, any>} values */
function caveat({ data }) {
  if (data === "own")
    return "Your table is not in the link. The link tells its recipient which file to open.";
  return /^(localhost|127\.|0\.0\.0\.0|\[::)/.test(new URL(import.meta.url).host)
    ? "This address works only on this computer. To share, publish the site with treelab export."
    : "";
}

/**
 * @param {TreeLab} element
 * @param {Set<string>} hidden
 */
function hiding(element, hidden) {
  const view = viewOf(element);
  const { lab, values = {} } = element.session.state ?? {};
  const controls = Object.entries(lab?.settings ?? {}).filter(
    ([, each]) => each.place !== "none" && each.when?.(values) !== false,
  );
  const panels = (view && lab?.panels(view)) || [];
  /** @type {Record<string, Hideable[]>} */
  const groups = {
    "Hide parts": Object.entries(PARTS).map(([name, label]) => ({ name, label })),
    "Hide panels": panels.map(({ id, title }) => ({ name: id, label: title, kind: "panel" })),
    "Hide controls": controls.map(([name, { label }]) => ({ name, label, kind: "control" })),
  };
  const tick = (/** @type {Hideable} */ { name, label, kind }) =>
    checkbox(label, `hide-${name}`, isHidden([...hidden], name, kind), (isTicked) => {
      // A plain name from the link hides all that bear it, and the others must stay hidden.
      if (hidden.delete(name)) {
        for (const each of Object.values(groups).flat())
          if (each.name === name) hidden.add(fullName(name, each.kind));
      }
      hidden[isTicked ? "add" : "delete"](fullName(name, kind));
      element.requestUpdate();
    });
  return Object.entries(groups).map(
    ([title, items]) =>
      html`<div class="row ticks" role="group" aria-label=${title}><span class="note">${title}</span>${items.map(tick)}</div>`,
  );
}

/** @param {URLSearchParams} keys */
function previewOf(keys) {
  const lab = document.createElement("tree-lab");
  for (const [key, value] of keys) lab.setAttribute(key, value);
  return lab;
}
