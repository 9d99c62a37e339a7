/** The key to the response's colours, for a panel's heading. */

import { html, svg } from "lit";
import { outlineOf } from "./outline.js";
import { paletteOf } from "./palette.js";
import { traceMarker } from "./pen.js";

const MAX_CLASSES = 12;

/**
 * Return a marker's outline as SVG path data.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} kind
 */
export const markerPath = (x, y, radius, kind) =>
  outlineOf((path) => traceMarker(path, x, y, radius, kind));

/** @param {import("./palette.js").Response} response */
export function legend(response) {
  const { point, ends } = paletteOf(response);
  const { title, classes, domain } = response;
  if (classes) {
    const key = (/** @type {string} */ name, /** @type {number} */ kind) =>
      html`<span class="key"><svg viewBox="0 0 12 12" aria-hidden="true">
        <path d=${markerPath(6, 6, 4.2, kind)} fill=${point(kind)} /></svg>${name}</span>`;
    const more = classes.length > MAX_CLASSES ? `and ${classes.length - MAX_CLASSES} more` : "";
    return html`<span class="legend">${classes.slice(0, MAX_CLASSES).map(key)}${more}</span>`;
  }
  const [low, high] = domain;
  const colorOf = (/** @type {number} */ share) => point(low + (high - low) * share);
  return rampLegend(title, ends(), colorOf);
}

/**
 * The key to any scale of colours.
 * @param {string} title
 * @param {[string, string]} ends
 * @param {(share: number) => string} colorOf
 */
export function rampLegend(title, [low, high], colorOf) {
  const steps = Array.from({ length: 40 }, (_, i) => colorOf(i / 39));
  return html`<span class="legend">${title}<span class="key">${low}
    <svg class="ramp" viewBox="0 0 40 1" preserveAspectRatio="none" aria-hidden="true">
      ${steps.map((color, i) => svg`<rect x=${i} width="2" height="1" fill=${color} />`)}
    </svg>${high}</span></span>`;
}
