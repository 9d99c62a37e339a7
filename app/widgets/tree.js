/** The tree figure: it animates between trees, and can be zoomed, panned, folded and walked by key. */

import { count } from "./format.js";
import { distance } from "./gestures.js";
import { clamp, contains } from "./pen.js";
import { leafTable, nodeTip, pointedAt, SPLIT } from "./subtree.js";
import { drawTree } from "./tree-drawing.js";
import { layOut, pan, position, zoomBy } from "./tree-layout.js";

/**
 * @import { Figure, Frame, Handlers } from "./figure.js"
 * @import { Box, Point } from "./pen.js"
 * @import { Linking, Subtree } from "./subtree.js"
 * @import { Layout, Place, Viewport } from "./tree-layout.js"
 *
 * @typedef {object} TreeOptions
 * @property {Subtree} subtree
 * @property {import("./partition.js").Scene} scene
 * @property {Linking} [linking]
 * @property {(node: number) => { color: string, symbol?: string, dash?: number[] } | null | undefined} [markOf]
 * @property {(leaf: number) => string[]} [captionOf] tried in turn before the number of rows
 * @property {number} [trail] a node whose way from the root is dashed in ink
 *
 * @typedef {object} State
 * @property {Subtree | null} subtree
 * @property {Layout} layout
 * @property {Viewport} view
 * @property {Set<number>} folded
 * @property {Map<number, Point>} from where each node was when the tree last changed
 * @property {number} since
 */

const KEYS = "Arrows move between nodes, Enter folds one, plus and minus zoom, and 0 shows all.";

/** @param {TreeOptions} options @returns {Figure} */
export function treeFigure(options) {
  const { subtree, scene, linking = {} } = options;
  const { tree, leaves, splits } = subtree;
  const first = splits.length ? ` The first split is ${tree.condition[tree.left[0]]}.` : "";
  return {
    description: `A tree with ${count(leaves.length, "leaf")}.${first}`,
    keys: KEYS,
    table: () => leafTable(subtree, scene),
    draw(outer) {
      // On a phone, the zoom buttons need a strip of their own.
      const strip = outer.box.right - outer.box.left < 440 && leaves.length > 5 ? 26 : 0;
      const frame = { ...outer, box: { ...outer.box, top: outer.box.top + strip } };
      const state = stateFor(frame, subtree);
      const { layout, view } = state;
      const spacing = position(layout, frame.box, view);
      const share = frame.eased(state.since);
      if (share < 1) interpolate(state, share);
      const node = pointedAt(subtree, linking);
      const pointed = layout.places.find((place) => place.node === node);
      const labels = drawTree(frame.pen, frame.box, layout, spacing, options, pointed);

      const placeAt = (/** @type {Point | null} */ at) => {
        if (!at) return undefined;
        for (const [place, label] of labels) if (contains(label, at)) return place;
        const near = layout.places.filter((place) => distance(place, at) < 12);
        return near.sort((a, b) => distance(a, at) - distance(b, at))[0];
      };
      const tipOf = (/** @type {Place | undefined} */ place) =>
        place && { at: place, ...nodeTip(subtree, place.node, scene, linking) };
      return {
        ...navigation(state, frame.box, linking, spacing.slot < 56 || !spacing.isShallow),
        hover: (at) => linking.onHover?.(placeAt(at)?.node ?? null),
        tip: (at) => tipOf(placeAt(at)),
        focusTip: tipOf(pointed),
        cursor: (at) => (placeAt(at) ? "pointer" : view.zoom > 1 ? "grab" : null),
        tap(at) {
          linking.onSelect?.(placeAt(at)?.node ?? null);
          return true;
        },
        doubleTap(at) {
          const place = placeAt(at);
          if (place) toggleFold(state, place);
          else zoomBy(layout, frame.box, view, 2, at);
        },
      };
    },
  };
}

/** @param {Frame} frame @param {Subtree} subtree @returns {State} */
function stateFor({ memory }, subtree) {
  memory.tree ??= { view: { zoom: 1, left: 0, top: 0 }, folded: new Set(), since: -Infinity };
  /** @type {State} */
  const state = memory.tree;
  if (state.subtree !== subtree) {
    if (state.subtree?.tree !== subtree.tree) state.folded.clear();
    if (subtree.leaves.length < 8) state.view.zoom = 1;
    state.subtree = subtree;
    layOutAgain(state, subtree);
  }
  return state;
}

/** @param {State} state @param {Subtree} subtree */
function layOutAgain(state, subtree) {
  if (state.layout) {
    state.from = new Map(state.layout.places.map(({ key, x, y }) => [key, { x, y }]));
    state.since = performance.now();
  }
  state.layout = layOut(subtree, state.folded);
}

/** Move nodes part of the way from where they were; new ones come out of their parents. @param {State} state @param {number} share */
function interpolate({ layout, from }, share) {
  for (const place of layout.places) {
    const start = from.get(place.key) ?? from.get(place.parent?.key ?? 1) ?? place;
    from.set(place.key, start);
    place.x = start.x + share * (place.x - start.x);
    place.y = start.y + share * (place.y - start.y);
  }
}

/** @param {State} state @param {Place} place */
function toggleFold(state, { key, node }) {
  if (state.subtree?.role[node] !== SPLIT) return;
  if (!state.folded.delete(key)) state.folded.add(key);
  layOutAgain(state, state.subtree);
}

/** @param {State} state @param {Box} box @param {Linking} linking @param {boolean} isCrowded @returns {Handlers} */
function navigation(state, box, { selected, onSelect }, isCrowded) {
  const { layout, view, folded, subtree } = state;
  const chosen = layout.places.find((place) => place.node === selected);
  const focus = chosen && contains(box, chosen) ? chosen : { x: layout.places[0].x, y: box.top };
  if (!contains(box, focus)) focus.x = (box.left + box.right) / 2;

  const goTo = (/** @type {Place | null | undefined} */ wanted) => {
    const place = chosen ? (wanted ?? chosen) : layout.places[0];
    const x = clamp(place.x, box.left + 70, box.right - 70);
    pan(layout, box, view, x - place.x, clamp(place.y, box.top + 30, box.bottom - 40) - place.y);
    onSelect?.(place.node);
  };
  const beside = (/** @type {number} */ step) => {
    const row = layout.places.filter(({ depth, children }) =>
      chosen?.children.length ? depth === chosen.depth : !children.length,
    );
    return chosen && (row[row.indexOf(chosen) + step] ?? chosen.children[step < 0 ? 0 : 1]);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowUp: () => goTo(chosen?.parent),
    ArrowDown: () => goTo(chosen?.children[0]),
    ArrowLeft: () => goTo(beside(-1)),
    ArrowRight: () => goTo(beside(1)),
    Enter: () => chosen && toggleFold(state, chosen),
    Escape: () => onSelect?.(null),
    "+": () => zoomBy(layout, box, view, 1.8, focus),
    "=": () => actions["+"](),
    "-": () => zoomBy(layout, box, view, 1 / 1.8, focus),
    0() {
      view.zoom = 1;
      folded.clear();
      if (subtree) layOutAgain(state, subtree);
    },
  };
  const isMoved = view.zoom > 1 || folded.size > 0;
  const fold = chosen && folded.has(chosen.key) ? "Unfold" : "Fold";
  const canFold = chosen && subtree?.role[chosen.node] === SPLIT && (isCrowded || isMoved);
  return {
    key(key) {
      actions[key]?.();
      return key in actions;
    },
    zoom: isCrowded || isMoved ? (factor, at) => zoomBy(layout, box, view, factor, at) : undefined,
    grab(start) {
      if (view.zoom === 1) return null;
      let last = start;
      return (at) => {
        pan(layout, box, view, at.x - last.x, at.y - last.y);
        last = at;
      };
    },
    buttons: [
      canFold && { key: "Enter", text: fold, label: `${fold} the selected branch` },
      isMoved && { key: "0", text: "All", label: "Show all of the tree" },
      (isCrowded || isMoved) && { key: "-", text: "−", label: "Zoom out" },
      (isCrowded || isMoved) && { key: "+", text: "+", label: "Zoom in" },
    ].filter((button) => !!button),
  };
}
