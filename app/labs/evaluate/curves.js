/** The scores at every threshold, and whether the chances mean what they say. */

import { html } from "lit";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, fixed, number, percent, plural } from "../../widgets/format.js";
import { distance, nearestIndex } from "../../widgets/geometry.js";
import { caption } from "../../widgets/guides.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { errorPanel, tableOf } from "../kit/error-panel.js";
import { percentAxis, shareText, thresholdAt, thresholdText } from "./shown.js";

/**
 * @import { Calibration, Roc } from "#generated/labs/evaluate.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Shown } from "./shown.js"
 */

const DIAGONAL = curve({ x: [0, 1], y: [0, 1], color: "train", width: 1.2, dash: [5, 4] });

/** The costs of the lowest thresholds run off the top, past this multiple of the unaided cost. */
const COST_CEILING = 2.2;

/** A calibration curve passes by any bin with fewer rows. */
const MIN_JOINED_ROWS = 10;

/**
 * @param {Shown} shown
 * @returns {Panel}
 */
export function precisionPanel({ at, test, stops, atStops, line }) {
  const series = [
    { label: "Recall", color: "series-2", shares: test.recall },
    { label: "Precision", color: "series-3", shares: test.precision },
  ];
  return errorPanel({
    id: "precision",
    title: "Precision and recall",
    tab: "Precision",
    description: `At a threshold of ${thresholdText(at)}, precision is ${shareText(test.precision, at)} and recall ${shareText(test.recall, at)}.`,
    x: { ...percentAxis("Threshold"), values: stops },
    y: percentAxis("Share, with 95% band"),
    columns: {
      Threshold: stops,
      Precision: atStops(test.precision.value),
      Recall: atStops(test.recall.value),
    },
    under: series.map(({ color, shares: { low, high } }) =>
      band({ x: stops, low: atStops(low), high: atStops(high), color }),
    ),
    curves: series.map(({ color, shares }) => ({ y: atStops(shares.value), color, label: "" })),
    // Precision ends where nothing is flagged, so each is named at its last value.
    over: series.map(({ label: text, color, shares }) => ({
      label: { text, color, y: shares.value.findLast((each) => !Number.isNaN(each)) ?? Number.NaN },
      draw() {},
    })),
    line: { ...line, y: test.recall.value[at] },
  });
}

/**
 * @param {Shown} shown
 * @param {Roc} roc
 * @returns {Panel}
 */
export function rocPanel({ at, test, quoted, atStops, line }, { falseRate, recall, area }) {
  const interval = `${fixed(area.low, 2)} to ${fixed(area.high, 2)}`;
  const [across, up] = [test.falseRate[at], test.recall.value[at]];
  return {
    id: "roc",
    title: `ROC: area ${fixed(area.value, 2)} (${interval})`,
    tab: "ROC",
    figure: plot({
      description: `The ROC curve, whose area is ${fixed(area.value, 2)}. At this threshold ${percent(up)} of the class are caught, and ${percent(across)} of the rest are false alarms.`,
      keys: CURSOR_KEYS,
      x: percentAxis(`Share of ${quoted.negative} flagged`),
      y: percentAxis(`Share of ${quoted.positive} caught`),
      margins: { top: 26 },
      table: () => tableOf({ "False positive rate": falseRate, Recall: recall }),
      marks: [
        band({ x: falseRate, low: recall.map(() => 0), high: recall, color: "train" }),
        DIAGONAL,
        caption({ x: 0.8, y: 0.5, text: "Guessing", color: "muted" }),
        curve({ x: falseRate, y: recall, color: "test" }),
        cursor({ ...line, stops: atStops(test.falseRate), y: up }),
      ],
    }),
  };
}

/**
 * @param {Shown} shown
 * @returns {Panel}
 */
export function costPanel({ view, at, costs, heldOutName, unit, stops, atStops, line }) {
  const { test, heldOut, cheapest, unaided, flagsAll } = costs;
  const isByCost = view.settings.choose === "cost";
  const useCheapest = (/** @type {number} */ place) =>
    html`<button name="cheapest" class="quiet link" @click=${() => view.set({ choose: "cost" })}>Use ${thresholdText(place)}</button>`;
  const unaidedName = flagsAll ? "Flag all" : "Flag none";
  const highest = 1.08 * Math.max(...test, ...(heldOut ?? []));
  const ceiling = Math.max(
    Math.min(COST_CEILING * unaided, highest),
    1.1 * test[at],
    1.1 * (heldOut?.[at] ?? 0),
  );
  const best =
    cheapest === null ? "" : ` ${heldOutName}, it is lowest at ${thresholdText(cheapest)}.`;
  return errorPanel({
    id: "cost",
    title: "Cost of the mistakes",
    tab: "Cost",
    note: cheapest === null ? undefined : isByCost ? "Dot: cheapest" : useCheapest(cheapest),
    description: `At a threshold of ${thresholdText(at)}, the test rows cost ${number(test[at])} for each 100.${best}`,
    x: { ...percentAxis("Threshold"), values: stops },
    y: { title: `Cost per 100 ${plural(unit)}`, domain: [0, ceiling] },
    columns: { Threshold: stops, Test: atStops(test), [heldOutName]: heldOut && atStops(heldOut) },
    under: [
      curve({
        x: [0, 1],
        y: [unaided, unaided],
        color: "train",
        label: unaidedName,
        dash: [5, 4],
        width: 1.2,
      }),
    ],
    curves: [
      { y: atStops(test), color: "test", label: "Test", width: 1.5 },
      { y: heldOut && atStops(heldOut), color: "cv", label: heldOutName },
    ],
    over: [
      heldOut &&
        cheapest !== null &&
        dots({
          x: [thresholdAt(cheapest)],
          y: [heldOut[cheapest]],
          fill: "cv",
          stroke: "card",
          radius: 4.5,
        }),
    ],
    line: { ...line, y: (heldOut ?? test)[at] },
  });
}

/**
 * Return the plot of the model's chances, or with `isVoting` of both ways that a forest makes them.
 * @param {Shown} shown
 * @param {boolean} isVoting
 * @returns {Panel}
 */
export function calibrationPanel({ calibrations, quoted, unit }, isVoting) {
  const drawn = calibrations.slice(0, isVoting ? 2 : 1);
  const [{ predicted, observed }] = drawn;
  const colorOf = (/** @type {Calibration} */ { name }) =>
    !isVoting ? "test" : name === "Votes" ? "series-3" : "series-2";
  const pairs = Array.from(
    predicted,
    (each, i) => `${percent(each)}: ${percent(observed.value[i])}`,
  );
  return {
    id: isVoting ? "voting" : "calibration",
    title: isVoting ? "Votes and shares" : "Calibration",
    tab: isVoting ? "Votes" : undefined,
    note: "Bars: 95%",
    figure: plot({
      description: `The chance that the model gives, and the share that really are ${quoted.positive}. ${pairs.join("; ")}.`,
      x: percentAxis(`Chance of ${quoted.positive} given`),
      y: percentAxis(`Share really ${quoted.positive}`),
      table: () => ({
        head: ["Chances", "Mean chance", "Share", "95% interval from", "to", "Rows"],
        rows: drawn.flatMap(({ name, predicted, observed: { value, low, high }, sizes }) =>
          Array.from(predicted, (each, i) => [name, each, value[i], low[i], high[i], sizes[i]]),
        ),
      }),
      marks: [
        DIAGONAL,
        ...drawn.map((each, kind) => bins(each, colorOf(each), kind, unit, isVoting)),
        caption({ x: 0.72, y: 0.97, text: "As it says", color: "muted" }),
      ],
    }),
  };
}

/**
 * Return a dot for each bin, as large as it is full, on the bar of its interval.
 * @param {Calibration} calibration
 * @param {string} color
 * @param {number} kind of marker
 * @param {string} unit
 * @param {boolean} isNamed
 * @returns {Mark}
 */
function bins({ name, predicted, observed, sizes }, color, kind, unit, isNamed) {
  const fullest = Math.max(...sizes);
  return {
    overflows: true,
    label: isNamed ? { text: name, color, y: observed.value[predicted.length - 1] } : undefined,
    draw(stage) {
      const { pen, x, y } = stage;
      const places = Array.from(predicted, (each, i) => ({ x: x(each), y: y(observed.value[i]) }));
      const joined = (/** @type {Float64Array} */ values) =>
        values.filter((_, i) => sizes[i] >= MIN_JOINED_ROWS);
      curve({ x: joined(predicted), y: joined(observed.value), color, width: 1.5 }).draw(stage);
      places.forEach((at, i) => {
        const bar = { stroke: color, alpha: 0.3, width: 2 };
        pen.line(at.x, y(observed.low[i]), at.x, y(observed.high[i]), bar);
        pen.marker(
          at,
          3 + 4 * Math.sqrt(sizes[i] / fullest),
          { fill: color, stroke: "card" },
          kind,
        );
      });
      return {
        tip(at) {
          const i = nearestIndex(places, (place) => distance(place, at), 14);
          if (i < 0) return null;
          const title = `${count(sizes[i], unit)}, given about ${percent(predicted[i])}`;
          return { at: places[i], title, lines: [`really ${shareText(observed, i)}`] };
        },
      };
    },
  };
}
