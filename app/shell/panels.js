/** A lab's panels on their grid, and what stands in for them until Python has answered. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { isTraceback } from "../runtime/errors.js";
import { startUp } from "../runtime/shared-python.js";
import "../widgets/figure-element.js";
import { fixed } from "../widgets/format.js";

/**
 * @import { Layout, Panel } from "../labs/kit/lab.js"
 * @import { TreeLab } from "./element.js"
 */

/** @param {TreeLab} element @param {Panel} panel */
function card(element, panel) {
  const { id, title, note, figure, body, height } = panel;
  const showNumbers = async () => (await import("./tools/numbers.js")).showNumbers(element, panel);
  const numbers = html`<button class="numbers" aria-label="${title}: the numbers" @click=${showNumbers}>Numbers</button>`;
  return html`<div class="panel card" role="group" aria-label=${title} data-panel=${id}
      .style=${`--area: ${id}; --height: ${height ?? 21}em`}>
    <div class="head"><h2>${title}</h2>${note ? html`<div class="note row">${note}</div>` : nothing}</div>
    ${figure ? html`<tree-lab-figure .figure=${figure}></tree-lab-figure>` : nothing}
    ${figure?.table ? numbers : nothing}
    ${body ? html`<div class="body" tabindex=${figure ? nothing : 0}>${body}</div>` : nothing}
  </div>`;
}

/** @param {TreeLab} element @param {Panel[]} all @param {Layout} layout @param {unknown} progress */
export function panelGrid(element, all, layout, progress) {
  const panels = all.filter(({ id }) => !element.hides(id, "panel"));
  const ids = panels.map(({ id }) => id);
  const { areas, columns, rows } =
    panels.length === all.length
      ? layout
      : { areas: [ids.join(" ")], columns: ids.map(() => "1fr").join(" "), rows: "1fr" };
  const shrinkable = (/** @type {string} */ tracks) => tracks.replace(/[\d.]+fr/g, "minmax(0, $&)");
  const style = `--areas: "${areas.join('" "')}"; --columns: ${shrinkable(columns)}; --rows: ${shrinkable(rows)}`;
  const cards = repeat(
    panels,
    ({ id }) => id,
    (panel) => card(element, panel),
  );
  const { isOn: isStale } = element.staleMark;
  return html`<p class="unseen" role="status">${isStale ? "The pictures still show the earlier settings." : nothing}</p>
    <div class="panels ${isStale ? "stale" : ""}" .style=${style}>${progress}${keyed(element.session.shown?.id, cards)}</div>`;
}

/** Return how far the download of Python has come. */
export function downloadText() {
  const { loaded, total } = startUp;
  if (loaded >= total) return "Starting Python…";
  return loaded
    ? `Fetching Python: ${fixed(loaded / 1e6, 1)} of ${fixed(total / 1e6, 1)} MB`
    : "Fetching Python…";
}

/** @param {TreeLab} element */
export function waiting({ session }) {
  if (session.failure) return html`<div class="waiting card">${failure(session)}</div>`;
  const share = startUp.isReady
    ? (session.run?.progress ?? 0)
    : (0.85 * startUp.loaded) / startUp.total;
  const text = startUp.isReady ? "Fitting…" : downloadText();
  return html`<div class="waiting card">
    <p>${session.run?.status === "stopped" ? "Stopped before the first result." : text}</p>
    <progress aria-label="Progress" .value=${share}></progress>
    <p class="note">Everything runs in your browser. No data leave it.</p>
  </div>`;
}

/** @param {import("./session.js").Session} session */
export function failure(session) {
  const retry = () => (session.state ? session.rerun() : location.reload());
  if (isTraceback(session.failure)) {
    return html`<div class="notice bad" role="alert"><strong>This is a bug in Tree Lab, not in your data or settings.</strong>
      Please copy this into a report, with the link. <button @click=${retry}>Retry</button>
      <textarea class="traceback" readonly rows="5" aria-label="Traceback" .value=${session.failure}></textarea></div>`;
  }
  return html`<p class="notice bad" role="alert">
    <strong>${!session.state ? "The lab could not start." : startUp.isReady ? "That could not be computed." : "Python could not start."}</strong>
    ${session.failure} <button @click=${retry}>Retry</button></p>`;
}
