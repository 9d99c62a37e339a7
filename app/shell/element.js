/** <tree-lab>: one lab, on the site's own page or on any other. */

import { adoptStyles, LitElement, unsafeCSS } from "lit";
import controls from "../../static/controls.css";
import dialogs from "../../static/dialogs.css";
import layout from "../../static/layout.css";
import lesson from "../../static/lesson.css";
import narrow from "../../static/narrow.css";
import navigation from "../../static/navigation.css";
import presenting from "../../static/presenting.css";
import theme from "../../static/theme.css";
import { runCode } from "../runtime/console.js";
import { sharedPython, startUp } from "../runtime/shared-python.js";
import { chosenBefore, keysOf, noteKey, watchKeys, writeAddress } from "./address.js";
import { changeAnnouncer, linkOf, settledFacts } from "./changes.js";
import { addFonts } from "./fonts.js";
import { reportHeight, showInSight } from "./frame.js";
import { isHidden, namesIn } from "./hiding.js";
import { keepUsedKeys } from "./host-keys.js";
import { keepOffline } from "./new-version.js";
import { page } from "./page.js";
import { Session } from "./session.js";
import { StaleMark } from "./stale.js";
import { holdHeightsInDrags } from "./steady.js";
import { watchForTables } from "./tables/opening.js";
import { fileBehind } from "./tables/tables.js";
import { watchPresenting } from "./tools/present.js";

/** @import { Content } from "../labs/kit/lab.js" */

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** About how much more room everything takes when presenting. */
const PRESENTING_SCALE = 1.6;

const WIDE_PX = 940;
const COLUMN_PX = 620;

/** The share of the width that a dock takes beside the lab, as in layout.css. */
const DOCK_SHARE = 0.4;

export class TreeLab extends LitElement {
  static styles = [theme, layout, controls, lesson, navigation, narrow, dialogs, presenting].map(
    unsafeCSS,
  );

  session = new Session(
    (changed) => this.#onChange(changed),
    () => this.closeDialog(), // which is about the state that is left
  );
  staleMark = new StaleMark(() => this.requestUpdate());
  /** Which fold-out is open. @type {"menu" | "more" | "tools" | null} */
  open = null;
  /** @type {{ title: string, body: () => Content, size: string, onClose?: () => void } | null} */
  dialog = null;
  /**
   * What is docked beside the lab, or beneath it where there is no room.
   * @type {{ render: () => Content, styles: string, close: () => void } | null}
   */
  dock = null;
  /**
   * The glossary's entry that is open.
   * @type {import("./lesson/glossary.js").Definition | null}
   */
  definition = null;
  /**
   * The panel that fills the lab, and the one whose tab was pressed.
   * @type {string | null}
   */
  enlarged = null;
  /** @type {string | null} */
  tab = null;
  isPresenting = false;
  #width = 0;
  /** The lab and step that `enlarged` and `tab` belong to. */
  #place = "";
  #listeners = new AbortController();
  #labStyles = "";
  #announceChange = changeAnnouncer(this);

  /** The facts on screen, or null until they are the whole answer to the present settings. */
  get facts() {
    return settledFacts(this.session);
  }

  /** The address of the site's own page with the present settings. */
  get link() {
    return linkOf(this.session);
  }

  /** Run code as the Python panel does, and return what it printed. @param {string} code */
  async python(code) {
    const { printed, failure } = await runCode(code, fileBehind(this.session.state?.values ?? {}));
    if (failure) throw new Error(`${printed}${failure.message.trimEnd()}\n${failure.advice}`);
    return printed;
  }

  /** Return the bytes of memory that the labs' Python holds. */
  memory() {
    return sharedPython().memory();
  }

  get isInDrag() {
    return this.session.isInDrag;
  }

  get isPage() {
    return this.hasAttribute("page");
  }

  /** How much room there is: for every panel, for two side by side, or for one above another. */
  get size() {
    const width = this.#room * (this.dockPlace === "beside" ? 1 - DOCK_SHARE : 1);
    return width >= WIDE_PX ? "wide" : width >= COLUMN_PX ? "column" : "phone";
  }

  get dockPlace() {
    return this.dock && (this.#room >= WIDE_PX ? "beside" : "beneath");
  }

  get #room() {
    return this.#width / (this.isPresenting ? PRESENTING_SCALE : 1);
  }

  get showsEverything() {
    return (this.session.state?.values.all && !this.isPresenting) || this.hides("lesson");
  }

  /** @param {Partial<Pick<TreeLab, "enlarged" | "tab">>} changes */
  arrange(changes) {
    Object.assign(this, changes);
    this.requestUpdate();
  }

  get isDark() {
    const theme = this.session.state?.values.theme ?? "auto";
    return theme === "dark" || (theme === "auto" && DARK.matches);
  }

  /**
   * Whether the `hide` key names a part of the page, or a control or a panel.
   * @param {string} name
   * @param {import("./hiding.js").Kind} [kind]
   * @returns {boolean}
   */
  hides(name, kind) {
    const hide = this.session.state?.values.hide ?? keysOf(this).get("hide") ?? "";
    const ofStep = namesIn(this.session.lesson?.step.hide ?? "").filter(
      (each) => each !== "lesson",
    );
    return isHidden([...namesIn(hide), ...ofStep], name, kind);
  }

  /** @param {TreeLab["open"]} name */
  toggle(name) {
    this.open = this.open === name ? null : name;
    this.requestUpdate();
  }

  /** @param {TreeLab["definition"]} definition */
  define(definition) {
    this.definition = definition;
    this.requestUpdate();
  }

  /** @param {string} title @param {() => Content} body @param {"narrow" | "wide" | "full"} size @param {() => void} [onClose] */
  openDialog(title, body, size = "narrow", onClose = undefined) {
    this.fold();
    this.dialog?.onClose?.();
    this.dialog = { title, body, size, onClose };
    this.requestUpdate();
  }

  closeDialog() {
    this.renderRoot.querySelector("dialog")?.close(); // which returns the focus
    this.dialog?.onClose?.();
    this.dialog = null;
    this.requestUpdate();
  }

  /** @param {TreeLab["dock"]} dock */
  setDock(dock) {
    this.fold();
    this.dock?.close();
    this.dock = dock;
    this.requestUpdate();
  }

  connectedCallback() {
    super.connectedCallback();
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    const update = () => this.requestUpdate();
    startUp.addEventListener("change", update, { signal });
    DARK.addEventListener("change", update, { signal });
    this.addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
    this.addEventListener("keyup", noteKey, { signal });
    this.addEventListener("pointerdown", (event) => this.#foldAway(event), { signal });
    this.#watchWidth(signal);
    watchForTables(this, signal);
    watchPresenting(this, signal);
    holdHeightsInDrags(this, signal);
    if (!this.isPage) keepUsedKeys(this, signal);
    if (this.isPage && window !== top) reportHeight(this, signal);
    this.#showState();
    this.#startWhenNear(signal);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#listeners.abort();
    this.closeDialog();
    this.setDock(null);
    this.session.close();
  }

  /** @param {AbortSignal} signal */
  #watchWidth(signal) {
    this.#width = this.offsetWidth;
    const observer = new ResizeObserver(() => {
      const layout = () => `${this.size} ${this.dockPlace}`;
      const before = layout();
      this.#width = this.offsetWidth || this.#width;
      // On the next frame, since a new layout changes the height that is being observed.
      if (layout() !== before) requestAnimationFrame(() => this.requestUpdate());
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {AbortSignal} signal */
  #startWhenNear(signal) {
    const start = () => {
      observer.disconnect();
      sharedPython(); // its download need not wait for the lab's own file
      watchKeys(this, () => this.#followKeys(), signal);
      if (this.session.state) this.session.rerun();
      else this.#followKeys();
    };
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && start(),
      { rootMargin: "400px" },
    );
    signal.addEventListener("abort", () => observer.disconnect());
    if (this.isPage && window === top) start();
    else observer.observe(this);
  }

  #followKeys() {
    this.session.scormLesson = this.dataset.scorm ?? "";
    this.session.open(keysOf(this), chosenBefore(this));
  }

  /** @param {string} [changed] */
  #onChange(changed) {
    const { session } = this;
    if (changed !== undefined && this.isPage) writeAddress(session.keys, session.chosen, changed);
    if (!session.isSettled) this.#showState(); // at once, so that "ready" is never stale
    const place = `${session.state?.id} ${session.lesson?.number} ${session.steps.panels}`;
    if (place !== this.#place) [this.#place, this.enlarged, this.tab] = [place, null, null];
    this.staleMark.follow(session);
    this.requestUpdate();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    noteKey(event);
    if (event.key === "Escape" && this.definition) this.define(null);
    else if (event.key === "Escape" && this.enlarged && !this.open && !this.dialog)
      this.arrange({ enlarged: null });
    if (event.key === "Escape" && !this.dialog) this.fold();
  }

  /** Close the fold-out that is open, and give its button the focus. */
  fold() {
    if (!this.open) return;
    /** @type {HTMLElement | null} */ (
      this.renderRoot.querySelector('[aria-expanded="true"]')
    )?.focus();
    this.toggle(null);
  }

  /** @param {Event} event */
  #foldAway(event) {
    const isWithin = (/** @type {string} */ selector) =>
      event.composedPath().some((node) => node instanceof Element && node.matches(selector));
    if (this.open && !isWithin(".more, .tools, .side, dialog, [aria-expanded]")) this.toggle(null);
    if (this.definition && !isWithin(".definition, .term")) this.define(null);
  }

  /** @param {string} styles */
  #adoptStyles(styles) {
    if (styles === this.#labStyles) return;
    this.#labStyles = styles;
    const root = /** @type {ShadowRoot} */ (this.renderRoot);
    adoptStyles(root, [...TreeLab.styles, unsafeCSS(styles)]);
  }

  #showState() {
    const { hasFailed, isSettled } = this.session;
    const state = hasFailed ? "error" : isSettled ? "ready" : startUp.isReady ? "busy" : "loading";
    if (this.getAttribute("state") !== state) this.setAttribute("state", state);
    if (state !== "ready") return;
    if (this.isPage && !this.dataset.scorm) keepOffline(() => this.requestUpdate());
    this.#announceChange();
  }

  render() {
    this.#adoptStyles([this.session.state?.lab.styles, this.dock?.styles].join(""));
    return page(this);
  }

  updated() {
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog && !dialog.open) showInSight(dialog);
    const question = this.session.title;
    if (this.isPage && question) document.title = `${question} · Tree Lab`;
    queueMicrotask(() => this.isUpdatePending || this.#showState()); // after the figures have drawn
  }
}

if (!customElements.get("tree-lab")) {
  addFonts();
  customElements.define("tree-lab", TreeLab);
}
