/** A lab's panels: all on their grid where there is room, and elsewhere two at a time. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import "../widgets/figure-element.js";
import { gridOf, isColumn } from "./grid.js";
import { fetched } from "./tools/dialog-button.js";

/**
 * @import { Layout, Panel } from "../labs/kit/lab.js"
 * @import { TreeLab } from "./element.js"
 */

const SIDE_BY_SIDE = { columns: "1fr 1fr", rows: "1fr" };

/**
 * @param {TreeLab} element
 * @param {Panel[]} all
 * @param {Layout} layout
 * @param {unknown} progress
 */
export function panelGrid(element, all, layout, progress) {
  const { panels, grid, tabs } = arrange(element, onShow(element, all), layout);
  const shrinkable = (/** @type {string} */ tracks) => tracks.replace(/[\d.]+fr/g, "minmax(0, $&)");
  const style = `--areas: "${grid.areas.join('" "')}"; --columns: ${shrinkable(grid.columns)}; --rows: ${shrinkable(grid.rows)}`;
  const cards = repeat(
    panels,
    (panel) => (tabs.includes(panel) ? "tabbed" : panel.id), // so that a pressed tab keeps the focus
    (panel) => card(element, panel, tabs.includes(panel) ? tabs : []),
  );
  const { isOn: isStale } = element.staleMark;
  return html`<p class="unseen" role="status">${isStale ? "The pictures still show the earlier settings." : nothing}</p>
    <div class="panels ${isStale ? "stale" : ""}" .style=${style}>${progress}${keyed(element.session.shown?.id, cards)}</div>`;
}

/**
 * Return the panels that the link and the step leave, the step's own first and in its order.
 * @param {TreeLab} element
 * @param {Panel[]} all
 */
function onShow(element, all) {
  const allowed = all.filter(({ id }) => !element.hides(id, "panel"));
  const named = element.session.steps.panels.flatMap((id) =>
    allowed.filter((panel) => panel.id === id),
  );
  return element.showsEverything || !named.length ? [...new Set([...named, ...allowed])] : named;
}

/**
 * @param {TreeLab} element
 * @param {Panel[]} panels
 * @param {Layout} layout
 * @returns {{ panels: Panel[], grid: Layout, tabs: Panel[] }}
 */
function arrange({ size, enlarged, tab, session }, panels, layout) {
  const large = panels.filter(({ id }) => id === enlarged);
  const shown = large.length ? large : panels;
  const order = layout.areas.join(" ").split(" ");
  /** @type {(some: Panel[]) => Panel[]} */
  const inOrder = (some) => some.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  if (size === "wide" || layout.fits || shown.length < 2) {
    const grid = shown.length
      ? gridOf(
          layout,
          shown.map(({ id }) => id),
        )
      : layout;
    // An instructor's text and questions leave too little height for two of a grid's panels to stack.
    const isStacked = !!session.lesson && shown.length === 2 && isColumn(grid) && !isColumn(layout);
    const ids = shown.map(({ id }) => id).join(" ");
    if (isStacked) return { panels: shown, grid: { areas: [ids], ...SIDE_BY_SIDE }, tabs: [] };
    return { panels: inOrder(shown), grid, tabs: [] };
  }
  const [focus, ...others] = shown;
  const step = session.steps.shown;
  // A question and a row of controls together take the room of a panel.
  const isCrowded = step?.questions.length && step.controls?.length !== 0;
  if (size === "phone" && (isCrowded || (focus.isTall && others[0].isTall))) {
    const hasRevealed = session.steps.panels.length > (step?.show.length ?? 0);
    const one = shown.find(({ id }) => id === tab) ?? (hasRevealed ? others[0] : focus);
    return { panels: [one], grid: gridOf(layout, [one.id]), tabs: shown };
  }
  // The panel to touch stays, nearest the thumb on a phone. The others take turns beside it.
  const other = others.find(({ id }) => id === tab) ?? others[0];
  const pair = size === "phone" ? [other, focus] : [focus, other];
  const ids = pair.map(({ id }) => id);
  const rows = pair.map(({ height = 21 }) => `${height}fr`).join(" ");
  const grid =
    size === "phone"
      ? { areas: ids, columns: "1fr", rows }
      : { areas: [ids.join(" ")], ...SIDE_BY_SIDE };
  return { panels: pair, grid, tabs: others.length > 1 ? others : [] };
}

/**
 * @param {TreeLab} element
 * @param {Panel} panel
 * @param {Panel[]} tabs the panels that share its place
 */
function card(element, panel, tabs) {
  const { id, title, note, figure, body } = panel;
  const showNumbers = async () =>
    (await fetched(element, title, import("./tools/numbers.js")))?.showNumbers(element, panel);
  const numbers = html`<button class="numbers" aria-label="${title}: the numbers" @click=${showNumbers}>Numbers</button>`;
  const tab = (/** @type {Panel} */ each) =>
    html`<button data-tab=${each.id} aria-pressed=${each === panel} @click=${() => element.arrange({ tab: each.id })}>${each.tab ?? each.title}</button>`;
  const isLarge = element.enlarged === id;
  const isTight = element.size === "phone" || (element.size === "column" && element.isPresenting);
  const isCrowded = isTight && !isLarge && typeof note === "string";
  const sizing = isLarge ? "Show the other panels again" : `Enlarge ${title}`;
  return html`<div class="panel card" role="group" aria-label=${title} data-panel=${id}
      .style=${`--area: ${id}`}>
    <div class="head">
      <h2 class=${tabs.length ? "unseen" : ""}>${title}</h2>
      ${tabs.length ? html`<div class="tabs" role="group" aria-label="Panel">${tabs.map(tab)}</div>` : nothing}
      ${note && !isCrowded ? html`<div class="note row">${note}</div>` : nothing}
      <button class="quiet enlarge" aria-label=${sizing} title=${sizing} @click=${() => element.arrange({ enlarged: isLarge ? null : id })}>
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${isLarge ? "M14 7H9V2M2 9h5v5" : "M9 3h4v4M7 13H3V9"} /></svg></button>
    </div>
    ${figure ? keyed(id, html`<tree-lab-figure .isInDrag=${element.isInDrag} .figure=${figure}></tree-lab-figure>`) : nothing}
    ${figure?.table ? numbers : nothing}
    ${body ? html`<div class="body" tabindex=${figure ? nothing : 0}>${body}</div>` : nothing}
  </div>`;
}
