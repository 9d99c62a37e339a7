/** <tree-lab>: one lab, on the site's own page or on any other. */

import { adoptStyles, LitElement, unsafeCSS } from "lit";
import { runCode } from "../runtime/console.js";
import { sharedPython, startUp } from "../runtime/shared-python.js";
import { chosenBefore, keysOf, watchHeldKeys, watchKeys, writeAddress } from "./address.js";
import { changeAnnouncer, linkOf, settledFacts } from "./announcing.js";
import { watchDismissals } from "./dismissals.js";
import { addFonts } from "./fonts.js";
import { reportHeight, showInSight, whenNearSight } from "./frame.js";
import { isHidden, namesIn } from "./hiding.js";
import { keepUsedKeys } from "./host-keys.js";
import { keepOffline } from "./new-version.js";
import { page } from "./page.js";
import { Room } from "./room.js";
import { Session } from "./session.js";
import { StaleMark } from "./stale.js";
import { holdHeightsInDrags } from "./steady.js";
import { STYLES } from "./styles.js";
import { watchForTables } from "./tables/opening.js";
import { fileBehind } from "./tables/tables.js";
import { watchPresenting } from "./tools/present.js";

/** @import { Content } from "../labs/kit/lab.js" */

const DARK = matchMedia("(prefers-color-scheme: dark)");

export class TreeLab extends LitElement {
  static styles = STYLES;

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
  room = new Room(this);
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

  /** @returns {Room["size"]} */
  get size() {
    return this.room.size;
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

  /** Close the fold-out that is open, and give its button the focus. */
  fold() {
    if (!this.open) return;
    /** @type {HTMLElement | null} */ (
      this.renderRoot.querySelector('[aria-expanded="true"]')
    )?.focus();
    this.toggle(null);
  }

  /** @param {TreeLab["definition"]} definition */
  define(definition) {
    this.definition = definition;
    this.requestUpdate();
  }

  /**
   * @param {string} title
   * @param {() => Content} body
   * @param {"narrow" | "wide" | "full"} size
   * @param {() => void} [onClose]
   */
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
    this.room.watch(signal);
    watchHeldKeys(this, signal);
    watchDismissals(this, signal);
    watchForTables(this, signal);
    watchPresenting(this, signal);
    holdHeightsInDrags(this, signal);
    if (!this.isPage) keepUsedKeys(this, signal);
    if (this.isPage && window !== top) reportHeight(this, signal);
    this.#showState();
    if (this.isPage && window === top) this.#start(signal);
    else whenNearSight(this, () => this.#start(signal), signal);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#listeners.abort();
    this.closeDialog();
    this.setDock(null);
    this.session.close();
  }

  /** @param {AbortSignal} signal */
  #start(signal) {
    sharedPython(); // its download need not wait for the lab's own file
    watchKeys(this, () => this.#followKeys(), signal);
    if (this.session.state) this.session.rerun();
    else this.#followKeys();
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

  /** @param {string} styles */
  #adoptStyles(styles) {
    if (styles === this.#labStyles) return;
    this.#labStyles = styles;
    const root = /** @type {ShadowRoot} */ (this.renderRoot);
    adoptStyles(root, [...STYLES, unsafeCSS(styles)]);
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
