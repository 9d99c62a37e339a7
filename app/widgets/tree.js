/** The tree figure: it animates between trees, and can be zoomed, panned, folded and walked by key. */

import { distributionOf } from "./distribution.js";
import { count } from "./format.js";
import { boxAround, clamp, contains, distance, overlaps } from "./geometry.js";
import { leafTable, nodeTip, pointedAt, SPLIT } from "./subtree.js";
import { chooseLabels, drawTree } from "./tree-drawing.js";
import { fit, roomFor } from "./tree-fitting.js";
import { CAPTION_HEIGHT, labelOf } from "./tree-labels.js";
import { layOut, pan, position, zoomBy } from "./tree-layout.js";

/**
 * @import { Figure, Frame, Handlers } from "./figure.js"
 * @import { Box, Point } from "./geometry.js"
 * @import { Linking, Subtree } from "./subtree.js"
 * @import { Layout, Place, Viewport } from "./tree-layout.js"
 *
 * @typedef {object} TreeOptions
 * @property {Subtree} subtree
 * @property {import("./partition.js").Scene} scene
 * @property {Linking} [linking]
 * @property {(node: number) => { color: string, symbol?: string, dash?: number[], isRinged?: boolean } | null | undefined} [markOf]
 * @property {(leaf: number) => string[]} [captionOf] tried in turn before the number of rows
 * @property {number} [trail] a node whose way from the root is highlighted and dashed, in place of the selected one's
 *
 * @typedef {object} State
 * @property {Subtree | null} subtree
 * @property {Layout} layout
 * @property {Viewport} view
 * @property {Set<number>} folded
 * @property {Map<number, Point>} from where each node was when the tree last changed
 * @property {number} since
 * @property {number} [tapped] the node that the student last pressed
 * @property {import("./tree-drawing.js").Labels} labels those of the latest drawing
 */

const KEYS = "Arrows move between nodes, Enter folds one, plus and minus zoom, and 0 shows all.";

/**
 * @param {TreeOptions} options
 * @returns {Figure}
 */
export function treeFigure(options) {
  const { subtree, scene, linking = {} } = options;
  const { tree, leaves, splits } = subtree;
  const first = splits.length ? ` The first split is ${tree.condition[tree.left[0]]}.` : "";
  return {
    description: `A tree with ${count(leaves.length, "leaf")}.${first}`,
    keys: KEYS,
    table: () => leafTable(subtree, scene),
    needs: roomFor(subtree),
    draw(frame) {
      const { pen } = frame;
      const state = stateFor(frame, subtree);
      const { layout, view } = state;
      const { box, slot, isWhole } = arrange(frame, state, options);
      const { labels } = state;
      const node = pointedAt(subtree, linking);
      const pointed = layout.places.find((place) => place.node === node);
      drawTree(pen, box, layout, { slot, labels }, options, pointed);
      const insetOf = (/** @type {number} */ node) =>
        subtree.role[node] === SPLIT ? distributionOf(tree, node, scene) : undefined;
      const chosen = layout.places.find((place) => place.node === linking.selected);
      const inset = chosen && insetOf(chosen.node);
      const insetBox = inset && isWhole ? freePlace(box, labels, inset, chosen) : undefined;
      if (chosen && inset && insetBox) {
        const question = tree.condition[tree.left[chosen.node]];
        const type = { color: "accent", weight: 650, maxWidth: inset.width - 4 };
        pen.text(question, insetBox.left + 2, insetBox.top + 7, type);
        inset.draw(pen, { ...insetBox, top: insetBox.top + CAPTION_HEIGHT });
      }

      const placeAt = (/** @type {Point | null} */ at) => {
        if (!at) return undefined;
        for (const [place, label] of labels) if (contains(label, at)) return place;
        const near = layout.places.filter((place) => distance(place, at) < 12);
        return near.sort((a, b) => distance(a, at) - distance(b, at))[0];
      };
      const tipOf = (/** @type {Place | undefined} */ place) =>
        place && {
          at: place,
          ...nodeTip(subtree, place.node, scene, linking),
          inset: insetBox && place === chosen ? undefined : insetOf(place.node),
        };
      return {
        ...navigation(state, box, linking, !isWhole),
        keepClear: [insetBox, pointed && labels.get(pointed)].filter((each) => !!each),
        hover: (at) => linking.onHover?.(placeAt(at)?.node ?? null),
        tip: (at) => tipOf(placeAt(at)),
        focusTip: tipOf(pointed),
        pinnedTip: inset && !insetBox && state.tapped === chosen.node ? tipOf(chosen) : null,
        cursor: (at) => (placeAt(at) ? "pointer" : view.zoom > 1 ? "grab" : null),
        tap(at) {
          state.tapped = placeAt(at)?.node;
          linking.onSelect?.(state.tapped ?? null);
          return true;
        },
        doubleTap(at) {
          const place = placeAt(at);
          if (place) toggleFold(state, place);
          else zoomBy(layout, box, view, 2, at);
        },
      };
    },
  };
}

/**
 * Place the nodes and choose their labels: all of them if they fit, and otherwise as the zoom allows.
 * @param {Frame} frame
 * @param {State} state
 * @param {TreeOptions} options
 */
function arrange({ pen, box: outer, eased }, state, options) {
  const { layout, view, folded } = state;
  // On a phone, the buttons need a strip of their own.
  const beneathButtons = { ...outer, top: outer.top + (outer.right - outer.left < 440 ? 26 : 0) };
  const room = folded.size ? beneathButtons : outer;
  const whole = fit(layout, room, (place, format) => labelOf(pen, options, place, format));
  const box = whole ? room : beneathButtons;
  if (whole) view.zoom = 1;
  const slot = whole ? Infinity : position(layout, box, view);
  const share = eased(state.since);
  if (share < 1) interpolate(state, share);
  state.labels = whole ? new Map() : chooseLabels(pen, box, layout, slot, options);
  for (const [place, label] of whole ?? []) {
    state.labels.set(place, { ...label, ...boxAround(place, label.width, label.height) });
  }
  return { box, slot, isWhole: !!whole };
}

/**
 * Return the place nearest a node where an inset and its title hide nothing, if there is one.
 * @param {Box} box
 * @param {State["labels"]} labels
 * @param {import("./figure.js").Inset} inset
 * @param {Point} near
 */
function freePlace(box, labels, inset, near) {
  const [width, height] = [inset.width, inset.height + CAPTION_HEIGHT];
  const words = [...labels].map(([place, { span, height, caption }]) => {
    const room = boxAround(place, span + (place.parent ? 6 : 56), height + 6);
    return { ...room, bottom: room.bottom + (caption ? CAPTION_HEIGHT : 0) };
  });
  const branches = [...labels.keys()].flatMap(({ x, y, parent }) =>
    parent
      ? [{ left: Math.min(x, parent.x), right: Math.max(x, parent.x), top: parent.y, bottom: y }]
      : [],
  );
  const [across, down] = [box.right - box.left - width - 2, box.bottom - box.top - height - 2];
  if (across < 0 || down < 0) return undefined;
  const shares = Array.from({ length: 13 }, (_, i) => i / 12);
  const [left, top] = [box.left + 1 + width / 2, box.top + 1 + height / 2];
  return shares
    .flatMap((x) => shares.map((y) => ({ x: left + x * across, y: top + y * down })))
    .sort((a, b) => distance(a, near) - distance(b, near))
    .map((centre) => boxAround(centre, width, height))
    .find((place) => ![...words, ...branches].some((other) => overlaps(place, other)));
}

/**
 * @param {Frame} frame
 * @param {Subtree} subtree
 * @returns {State}
 */
function stateFor({ memory }, subtree) {
  memory.tree ??= { view: { zoom: 1, left: 0, top: 0 }, folded: new Set(), since: -Infinity };
  /** @type {State} */
  const state = memory.tree;
  if (state.subtree !== subtree) {
    if (state.subtree?.tree !== subtree.tree) state.folded.clear();
    state.subtree = subtree;
    layOutAgain(state, subtree);
  }
  return state;
}

/**
 * @param {State} state
 * @param {Subtree} subtree
 */
function layOutAgain(state, subtree) {
  if (state.layout) {
    state.from = new Map(state.layout.places.map(({ key, x, y }) => [key, { x, y }]));
    state.since = performance.now();
  }
  state.layout = layOut(subtree, state.folded);
}

/**
 * Move nodes part of the way from where they were; new ones come out of their parents.
 * @param {State} state
 * @param {number} share
 */
function interpolate({ layout, from }, share) {
  for (const place of layout.places) {
    const start = from.get(place.key) ?? from.get(place.parent?.key ?? 1) ?? place;
    from.set(place.key, start);
    place.x = start.x + share * (place.x - start.x);
    place.y = start.y + share * (place.y - start.y);
  }
}

/**
 * @param {State} state
 * @param {Place} place
 */
function toggleFold(state, { key, node }) {
  if (state.subtree?.role[node] !== SPLIT) return;
  if (!state.folded.delete(key)) state.folded.add(key);
  layOutAgain(state, state.subtree);
}

/**
 * @param {State} state
 * @param {Box} box
 * @param {Linking} linking
 * @param {boolean} isCrowded
 * @returns {Handlers}
 */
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
    zoom: isCrowded ? (factor, at) => zoomBy(layout, box, view, factor, at) : undefined,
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
      isCrowded && { key: "-", text: "−", label: "Zoom out" },
      isCrowded && { key: "+", text: "+", label: "Zoom in" },
    ].filter((button) => !!button),
  };
}
