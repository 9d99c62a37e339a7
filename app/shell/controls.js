/** The control for each kind of setting. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { datasetOf } from "../labs/kit/data.js";
import { inputOf, selectField } from "../labs/kit/fields.js";
import { accepts, parse } from "../labs/kit/settings.js";
import { pickDataset } from "./dataset-picker.js";

/**
 * @import { Numeric, Setting, Values } from "../labs/kit/settings.js"
 * @import { TreeLab } from "./element.js"
 */

/**
 * @param {TreeLab} element
 * @param {string} key
 */
export function control(element, key) {
  const { session } = element;
  const setting = session.state?.lab.settings[key];
  const values = session.state?.values ?? {};
  if (!setting || element.hides(key, "control") || setting.when?.(values) === false) return nothing;
  const set = (/** @type {unknown} */ value, isFinal = true) =>
    session.set({ [key]: value }, isFinal);
  if (setting.kind === "dataset") {
    const open = () => pickDataset(element, (entry) => accepts(setting, entry));
    const isMissing = session.failure && !session.run;
    const title = isMissing ? values.data : datasetOf(values).title;
    return html`<button name=${key} aria-haspopup="dialog" title="Choose a data set" @click=${open}>
      <span class="muted">Data:</span> <span class="name">${title}</span> <span aria-hidden="true">▾</span></button>`;
  }
  if (setting.kind === "choice")
    return selectField(
      setting.label,
      key,
      setting.offers?.(values) ?? setting.options,
      values[key],
      set,
    );
  return html`<label class="field" title=${setting.about ?? nothing}>
    <span>${setting.label}</span>${input(key, setting, values, set, (problem) => session.refuse(problem))}</label>`;
}

/**
 * @param {string} key
 * @param {Setting} setting
 * @param {Values} values
 * @param {(value: unknown, isFinal?: boolean) => void} set
 * @param {(problem: string) => void} refuse
 */
function input(key, setting, values, set, refuse) {
  const value = values[key];
  if (setting.kind !== "number") {
    return html`<input type="checkbox" name=${key} .checked=${live(value)}
      @change=${(/** @type {Event} */ event) => set(inputOf(event).checked)}>`;
  }
  if (!setting.isTyped) return slider(key, setting, values, set);
  const commit = (/** @type {Event} */ event) => {
    const box = inputOf(event);
    const typed = box.validity.badInput ? undefined : parse(setting, box.value || "none");
    if (typed !== undefined) return set(typed);
    box.value = `${value ?? ""}`; // a box never shows a number that the picture does not use
    refuse(`${setting.label} must be ${setting.range}, so it stays at ${value ?? setting.blank}.`);
  };
  return html`<input type="number" name=${key} min=${setting.min} max=${setting.max} step=${setting.step}
    placeholder=${setting.blank ?? nothing} .value=${`${value ?? ""}`} @change=${commit}
    @blur=${(/** @type {Event} */ event) => inputOf(event).validity.badInput && commit(event)}>`;
}

/**
 * A slider over the setting's stops, with its blank, if it has one, at the top.
 * @param {string} key
 * @param {Numeric & Setting} setting
 * @param {Values} values
 * @param {(value: unknown, isFinal?: boolean) => void} set
 */
function slider(key, setting, values, set) {
  const { min, step, blank, format = String } = setting;
  const max = Math.min(setting.max, setting.limit?.(values) ?? Infinity);
  const even = () =>
    Array.from({ length: Math.floor((max - min) / step + 1.001) }, (_, i) =>
      Number((min + i * step).toFixed(10)),
    );
  const numbers = (setting.stops ?? even()).filter((stop) => stop <= max);
  const stops = blank && !setting.usual ? [...numbers, null] : numbers;
  const given = values[key] ?? setting.usual?.(values) ?? null;
  const value = given === null ? null : Math.min(given, max);
  const place = value === null ? numbers.length : numbers.findLastIndex((stop) => stop <= value);
  const write = (/** @type {number | null} */ stop) =>
    stop === null ? (blank ?? "") : format(stop);
  const digits = Math.max(
    write(stops[0]).length,
    ...stops.slice(-2).map((stop) => write(stop).length),
  );
  const move = (/** @type {Event} */ event) =>
    set(stops[inputOf(event).valueAsNumber], event.type === "change");
  return html`<input type="range" name=${key} aria-label=${setting.label} aria-valuetext=${write(value)}
      min="0" max=${stops.length - 1} .value=${live(`${Math.max(place, 0)}`)} @input=${move} @change=${move}>
    <output aria-hidden="true" .style=${`--digits: ${digits}ch`}>${write(value)}</output>`;
}
