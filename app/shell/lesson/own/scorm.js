/** The course platform that runs a lesson's SCORM 1.2 package: its store, and its gradebook. */

/** @import { Kept } from "./sheet.js" */

/** What SCORM 1.2 promises to keep, in characters. */
const MAX_SUSPEND_DATA = 4096;
/** A commit may wait on the network, so it follows a pause in typing. */
const COMMIT_MS = 1000;

/** @type {Platform | null | undefined} */
let platform;

/** Return the platform, or null if there is none that will start a session. */
export function connect() {
  if (platform !== undefined) return platform;
  const api = apiAbove(window) ?? apiAbove(window.top?.opener);
  platform = `${api?.LMSInitialize("")}` === "true" ? new Platform(api) : null;
  return platform;
}

/**
 * Look where SCORM says to: in a window, and in each that holds it.
 * @param {any} frame
 * @returns {any}
 */
function apiAbove(frame) {
  if (!frame) return null;
  const above = () => (frame.parent === frame ? null : apiAbove(frame.parent));
  try {
    return frame.API ?? above();
  } catch {
    return above(); // that window is another site's
  }
}

class Platform {
  #api;
  /** All that was written, even what the platform has no room for. @type {Kept | null} */
  #kept = null;
  #started = Date.now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** What has been set. @type {Map<string, string>} */
  #sent = new Map();
  /** Whether the platform failed to store what it was last given. */
  hasFailed = false;
  /** Told when that changes. */
  onChange = () => {};

  /** @param {any} api */
  constructor(api) {
    this.#api = api;
    this.student = `${api.LMSGetValue("cmi.core.student_id") ?? ""}`;
    try {
      this.#kept = JSON.parse(api.LMSGetValue("cmi.suspend_data") || "null");
    } catch {} // another package's, which this one has replaced
    if (["", "not attempted"].includes(`${api.LMSGetValue("cmi.core.lesson_status")}`))
      this.#set("cmi.core.lesson_status", "incomplete");
    this.#set("cmi.core.exit", "suspend");
    addEventListener("pagehide", () => this.#finish(), { once: true });
    // A phone may drop a hidden page without any further event.
    document.addEventListener("visibilitychange", () => this.#timer && this.#commit());
  }

  read() {
    return this.#kept;
  }

  /**
   * Return whether the platform took all of it. The longest answers are the first left out.
   * @param {Kept} kept
   */
  write(kept) {
    this.#kept = kept;
    const sent = structuredClone(kept);
    const answers = Object.values(sent.work)
      .flatMap(({ answers }) => Object.keys(answers).map((id) => ({ answers, id })))
      .sort((a, b) => a.answers[a.id].length - b.answers[b.id].length);
    const nAnswers = answers.length;
    while (JSON.stringify(sent).length > MAX_SUSPEND_DATA) {
      const longest = answers.pop();
      if (!longest) return false;
      delete longest.answers[longest.id];
    }
    return this.#set("cmi.suspend_data", JSON.stringify(sent)) && answers.length === nAnswers;
  }

  /**
   * @param {number} step
   * @param {boolean} isComplete
   * @param {number | null} percent of the points, if it is known
   */
  report(step, isComplete, percent) {
    this.#set("cmi.core.lesson_location", `${step}`);
    if (percent !== null) {
      this.#set("cmi.core.score.min", "0");
      this.#set("cmi.core.score.max", "100");
      this.#set("cmi.core.score.raw", `${Math.round(100 * percent) / 100}`);
    }
    if (isComplete) this.#set("cmi.core.lesson_status", "completed");
  }

  /**
   * Return whether the platform has the value.
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    if (this.#sent.get(name) === value) return true;
    if (`${this.#api.LMSSetValue(name, value)}` !== "true") return false;
    this.#sent.set(name, value);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#commit(), COMMIT_MS);
    return true;
  }

  #commit() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const hasFailed = `${this.#api.LMSCommit("")}` !== "true";
    if (hasFailed === this.hasFailed) return;
    this.hasFailed = hasFailed;
    this.onChange();
  }

  #finish() {
    const seconds = Math.round((Date.now() - this.#started) / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    this.#set("cmi.core.session_time", parts.map((n) => `${n}`.padStart(2, "0")).join(":"));
    this.#commit();
    this.#api.LMSFinish("");
  }
}
