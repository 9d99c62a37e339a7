/** The whole of a lab's screen, as a function of its element's state. */

import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { controlBar } from "./control-bar.js";
import { definitionCard } from "./lesson/glossary.js";
import { lessonStrip, score } from "./lesson/strip.js";
import { backToLesson, carryOn, sidebar } from "./navigation.js";
import { newVersionNotice } from "./new-version.js";
import { notices } from "./notices.js";
import { panelGrid } from "./panels.js";
import { progressBar, runState } from "./run-state.js";
import { tools } from "./tools/index.js";
import { viewOf } from "./view.js";
import { failure, waiting } from "./waiting.js";

/** @import { TreeLab } from "./element.js" */

/** @param {TreeLab} element */
export function page(element) {
  const { session } = element;
  const lab = session.state?.lab;
  const view = viewOf(element);
  const layout = view && (typeof lab?.layout === "function" ? lab.layout(view) : lab?.layout);
  const { isDark: dark, isPresenting: presenting, isPage, size } = element;
  const compact = size !== "wide";
  const hasNav = !element.hides("nav") && !presenting;
  const { bar: controls, settings } = controlBar(element, view);
  const lesson = element.hides("lesson") ? nothing : lessonStrip(element, settings);
  const pictures = html`${session.lesson?.notices(element)}${backToLesson(element)}${newVersionNotice(element)}
    ${notices(element, view)}
    ${view && session.failure ? failure(session) : nothing}
    ${view && lab?.alert?.(view)}
    ${view && lab && layout ? panelGrid(element, lab.panels(view), layout, progressBar(element)) : waiting(element)}`;
  const menu = html`<button class="menu icon" aria-label=${session.lesson ? "Steps" : "Labs"} aria-expanded=${element.open === "menu"} @click=${() => element.toggle("menu")}>☰</button>`;
  const classes = {
    [size]: true,
    compact,
    dark,
    presenting,
    stacked: element.room.dockPlace === "beneath",
    fills: presenting || (isPage && window === top),
  };
  return html`<div class="app ${classMap(classes)}">
    ${hasNav && !compact ? sidebar(element) : nothing}
    <div class="main" role=${isPage ? "main" : nothing}>
      <div class="heading">
        ${hasNav && compact ? menu : nothing}
        <h1>${session.title ?? "Tree Lab"}</h1>
        ${size === "phone" ? nothing : score(element)}${runState(element, view)}
        ${session.lesson?.answersButton(element)}${tools(element, !!view)}
      </div>
      ${hasNav && compact && element.open === "menu" ? sidebar(element) : nothing}
      ${hasNav && compact && isPage && !location.hash ? carryOn(element) : nothing}
      ${size === "phone" ? [score(element), pictures, controls, lesson] : [lesson, controls, pictures]}
    </div>
    ${element.dock?.render()}${definitionCard(element)}${dialog(element)}
  </div>`;
}

/** @param {TreeLab} element */
function dialog(element) {
  if (!element.dialog) return nothing;
  const { title, body, size } = element.dialog;
  const close = () => element.closeDialog();
  /**
   * The event comes up to a frame late, when another dialog may have opened.
   * @param {Event & { target: HTMLDialogElement }} event
   */
  const onClosed = ({ target }) => target.isConnected && !target.open && close();
  return html`<dialog class="card ${size}" aria-label=${title} @close=${onClosed}>
    <div class="row"><h2>${title}</h2><button @click=${close}>Close</button></div>
    ${body()}
  </dialog>`;
}
