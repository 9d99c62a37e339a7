/** The test rows themselves: as dots that are right or wrong, and piled up by their chances. */

import { html } from "lit";
import { drawAxes } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, percent, plural, whole } from "../../widgets/format.js";
import { traceMarker } from "../../widgets/pen.js";
import { tableOf } from "../kit/error-panel.js";
import { percentAxis, shareText, thresholdAt, thresholdText } from "./shown.js";

/**
 * @import { Frame } from "../../widgets/figure.js"
 * @import { Pen } from "../../widgets/pen.js"
 * @import { Box } from "../../widgets/geometry.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Shown } from "./shown.js"
 */

const MAX_DOTS = 2000;
const HEADING = 40;
const WORDS_HEIGHT = 20;
const GAP = 6;

/**
 * @param {Shown} shown
 * @returns {Panel}
 */
export function accuracyPanel({ view, at, test, guessing, commonest, unit }) {
  const nRows = view.facts.n_test_rows;
  const perDot = Math.ceil(nRows / MAX_DOTS);
  const { value, low, high } = test.accuracy;
  const sides = [
    { name: view.result.name, value: value[at], low: low[at], high: high[at] },
    { name: `Always “${view.result.scene.response.classes?.[commonest]}”`, ...guessing },
  ];
  const dot = perDot > 1 ? count(perDot, unit) : `a test ${unit}`;
  return {
    id: "accuracy",
    title: "Right and wrong",
    tab: "Right",
    note: html`<span>Dot: ${dot} · <span class="bad">■</span> wrong</span>`,
    figure: {
      description: `${sides[0].name}: ${shareText(test.accuracy, at, 1)} right. ${sides[1].name}: ${percent(guessing.value, 1)}.`,
      needs: { width: 420, height: 300 },
      table: () => ({
        head: ["Answers", "Accuracy", "95% interval from", "to"],
        rows: sides.map((side) => Object.values(side)),
      }),
      draw(frame) {
        const { pen, box } = frame;
        const width = (box.right - box.left - 16) / 2;
        sides.forEach((side, i) => {
          const left = box.left + i * (width + 16);
          const right = `${percent(side.value, 1)} right`;
          const type = { size: 16, weight: 650 };
          const after = pen.measure(right, type) + 6;
          pen.text(side.name, left, box.top + 8, { color: "muted", maxWidth: width });
          pen.text(right, left, box.top + 26, type);
          const interval = `${percent(side.low, 1)} to ${percent(side.high, 1)}`;
          if (after + pen.measure(interval) <= width)
            pen.text(interval, left + after, box.top + 27, { color: "muted" });
          const room = { left, right: left + width, top: box.top + HEADING, bottom: box.bottom };
          drawDots(frame, `dots ${i}`, room, Math.ceil(nRows / perDot), 1 - side.value);
        });
      },
    },
  };
}

/**
 * Return the place of each of some dots that fill a box, and their radius.
 * @param {Box} box
 * @param {number} n
 */
function latticeOf({ left, top, right, bottom }, n) {
  const [width, height] = [right - left, Math.max(bottom - top, 1)];
  const across = Math.ceil(Math.sqrt((n * width) / height));
  const pitch = Math.min(width / across, height / Math.ceil(n / across), 26);
  const placeOf = (/** @type {number} */ i) => ({
    x: left + pitch * ((i % across) + 0.5),
    y: top + pitch * (Math.floor(i / across) + 0.5),
  });
  return { placeOf, radius: 0.38 * pitch };
}

/**
 * Fill a box with dots, and cover the first of them with squares.
 * @param {Frame} frame
 * @param {string} name under which the dots' pixels are kept
 * @param {Box} box
 * @param {number} n
 * @param {number} wrongShare
 */
function drawDots({ pen, memory }, name, box, n, wrongShare) {
  const { placeOf, radius } = latticeOf(box, n);
  /** @type {(size: number, radius: number, kind: number) => (path: CanvasPath) => void} */
  const trace = (size, radius, kind) => (path) => {
    for (let i = 0; i < size; i++) {
      const { x, y } = placeOf(i);
      traceMarker(path, x, y, radius, kind);
    }
  };
  pen.layer(memory, name, [n, ...Object.values(box)], (own) =>
    own.shape(trace(n, radius, 0), { fill: "branch" }),
  );
  pen.shape(trace(Math.round(n * wrongShare), 1.15 * radius, 2), { fill: "bad" });
}

/**
 * @param {Shown} shown
 * @returns {Panel}
 */
export function pilesPanel(shown) {
  const { at, piles, quoted, colors, unit } = shown;
  const { caught, missed, falseAlarms, cleared } = shown.test.outcomes;
  const sides = /** @type {const} */ ([
    ["positive", -1, `${whole(missed[at])} missed`, `${whole(caught[at])} caught`],
    ["negative", 1, `${whole(cleared[at])} cleared`, count(falseAlarms[at], "false alarm")],
  ]);
  const phrases = sides.map(
    ([side, , below, above]) => `Really ${quoted[side]}: ${above}, ${below}.`,
  );
  return {
    id: "piles",
    title: `Piles of test ${plural(unit)}`,
    tab: "Piles",
    note: "Each on its own scale",
    figure: {
      description: `Two piles of test rows, cut at a threshold of ${thresholdText(at)}. ${phrases.join(" ")}`,
      keys: CURSOR_KEYS,
      table: () =>
        tableOf({
          "Chance up to": piles.edges.slice(1),
          [`Really ${quoted.positive}`]: piles.positive,
          [`Really ${quoted.negative}`]: piles.negative,
        }),
      draw(frame) {
        const { pen, box } = frame;
        const axis = percentAxis(`The model’s chance of ${quoted.positive}`);
        const scales = drawAxes(pen, box, axis, null, {
          left: 14,
          right: 16,
          top: 26,
          grid: false,
        });
        frame.memory.scales = scales;
        const { area, x } = scales;
        const [middle, cut] = [(area.top + area.bottom) / 2, x(thresholdAt(at))];
        pen.rect({ ...area, left: cut }, { fill: "accent", alpha: 0.06 });
        for (const [side, way] of sides) {
          const scale = (middle - area.top - WORDS_HEIGHT) / Math.max(...piles[side], 1);
          const trace = (/** @type {CanvasPath} */ path) => {
            piles[side].forEach((size, i) => {
              const [from, to] = [x(piles.edges[i]), x(piles.edges[i + 1])];
              const height = way * Math.max(size * scale, size && 2); // one row still shows
              path.rect(from, middle + way, to - from - 0.7, height);
            });
          };
          pen.clip({ ...area, right: cut }, () =>
            pen.shape(trace, { fill: colors[side], alpha: 0.5 }),
          );
          pen.clip({ ...area, left: cut }, () => pen.shape(trace, { fill: colors[side] }));
        }
        pen.line(area.left, middle, area.right, middle, { stroke: "outline" });
        const handlers = cursor({ ...shown.line, stops: shown.stops, y: 0.5 }).draw({
          ...frame,
          ...scales,
        });
        for (const [side, way, below, above] of sides) {
          const line = { x: cut, y: way < 0 ? area.top + 9 : area.bottom - 9 };
          const taken = drawCounts(pen, area, line, below, above);
          drawName(pen, area, { ...taken, y: line.y }, quoted[side]);
        }
        return handlers;
      },
    },
  };
}

/**
 * Write a count on each side of the line, and return the width that they and the line take. A count
 * with no room on its own side joins the other, and points back.
 * @param {Pen} pen
 * @param {Box} area
 * @param {import("../../widgets/geometry.js").Point} line
 * @param {string} below
 * @param {string} above
 */
function drawCounts(pen, area, line, below, above) {
  const widthOf = (/** @type {string} */ text) => pen.measure(text) + GAP;
  const texts = [below, above];
  let left = line.x - widthOf(below);
  if (left < area.left) {
    texts[0] = `← ${below}`;
    left = line.x + GAP;
  } else if (line.x + widthOf(above) > area.right) {
    texts[1] = `${above} →`;
    left -= GAP + widthOf(texts[1]);
  }
  const second = left + widthOf(texts[0]) + GAP;
  pen.text(texts[0], left, line.y, { color: "muted" });
  pen.text(texts[1], second, line.y);
  return { left: Math.min(left, line.x), right: Math.max(second + pen.measure(texts[1]), line.x) };
}

/**
 * Name a pile at whichever end its counts leave more room, and at the right while that is enough.
 * @param {Pen} pen
 * @param {Box} area
 * @param {{ left: number, right: number, y: number }} counts
 * @param {string} name
 */
function drawName(pen, area, counts, name) {
  const [type, full] = [{ weight: 650 }, `Really ${name}`];
  const [before, after] = [counts.left - area.left, area.right - 3 - counts.right];
  const wanted = pen.measure(full, type) + GAP;
  const isRight = after >= Math.min(wanted, before);
  const room = isRight ? after : before;
  pen.text(room >= wanted ? full : name, isRight ? area.right - 3 : area.left, counts.y, {
    ...type,
    align: isRight ? "right" : "left",
    maxWidth: room - GAP,
  });
}
