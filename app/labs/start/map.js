/** The applicants by income and debt, with the tree's regions and whatever the student can drag. */

import { spec } from "#generated/labs/start.js";
import { dragWithin } from "../../widgets/figure.js";
import { whole } from "../../widgets/format.js";
import {
  ARROWS,
  boxAround,
  clamp,
  contains,
  distance,
  nearestIndex,
} from "../../widgets/geometry.js";
import { legend } from "../../widgets/legend.js";
import { plot } from "../../widgets/plot.js";
import { drawDots } from "./dots.js";
import { amount, answersOn, PLANE, questionOf, tallyOf } from "./shown.js";

/**
 * @import { View } from "#generated/labs/start.js"
 * @import { Point } from "../../widgets/geometry.js"
 * @import { Mark, Stage } from "../../widgets/plot.js"
 * @import { Region, Shown } from "./shown.js"
 */

/** How near a finger must come to take hold of something. */
const REACH = 44;

/** The regions are pale in both themes, so what lies on them keeps the light theme's accent. */
const HELD = "#c2410c";

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {import("../kit/lab.js").Panel}
 */
export function mapPanel(view, shown) {
  const { crowd, root, leaves, hasTree, stump, path } = shown;
  const { outcomes } = view.result;
  const title = `${whole(root.reached)} ${view.settings.crowd === "test" ? "new" : "earlier"} applicants`;
  const [held, keys] =
    stump !== null
      ? [line(view, shown, stump), "Up and down arrows move the line."]
      : path.length
        ? [newcomer(view, shown), "Arrows move the new applicant; with Shift, further."]
        : [null, "Arrows go from one applicant to the next."];
  const divided = leaves.length > 1 ? ` The tree divides them into ${leaves.length} regions.` : "";
  return {
    id: "map",
    title,
    tab: "Applicants",
    note: legend(shown.response),
    height: 24,
    figure: plot({
      description: `${title}, by income and debt.${divided}`,
      keys,
      x: { title: "Income, in thousands", domain: PLANE.income },
      y: {
        title: view.size === "phone" ? "Debt, % of income" : "Debt, as a share of income",
        domain: PLANE.debt,
        format: (value) => amount("debt", value),
      },
      margins: { top: 8, right: 4, grid: !hasTree },
      marks: [hasTree && regions(shown), applicants(shown, outcomes, !held), held],
      table: () => ({
        head: ["Income", "Debt (%)", "Outcome"],
        rows: Array.from(crowd.outcome, (outcome, row) => [
          crowd.income[row],
          crowd.debt[row],
          outcomes[outcome],
        ]),
      }),
    }),
  };
}

/** @type {(stage: Stage, region: Region) => import("../../widgets/geometry.js").Box} */
const boxOf = ({ x, y }, { income, debt }) => ({
  left: x(income[0]),
  right: x(income[1]),
  top: y(debt[1]),
  bottom: y(debt[0]),
});

/** @type {(shown: Shown) => Mark} */
const regions = ({ nodes, leaves, palette }) => ({
  draw(stage) {
    for (const { region, prediction } of leaves) {
      stage.pen.rect(boxOf(stage, region), { fill: palette.area(prediction, 0.65) });
    }
    for (const { split, depth } of nodes) {
      if (!split) continue;
      const { left, right, top, bottom } = boxOf(stage, split.yes.region);
      const [x, y] = split.by === "debt" ? [left, top] : [right, bottom];
      stage.pen.line(x, y, right, top, { stroke: "on-data", width: depth < 2 ? 2 : 1 });
    }
  },
});

/**
 * @param {Shown} shown
 * @param {string[]} outcomes
 * @param {boolean} isBrowsed whether they have the pointer and the keys to themselves
 * @returns {Mark}
 */
function applicants(shown, outcomes, isBrowsed) {
  const { income, debt, outcome } = shown.crowd;
  return {
    draw({ pen, area, x, y, memory, isFocused }) {
      const places = Array.from(income, (_, row) => ({ x: x(income[row]), y: y(debt[row]) }));
      const room = (area.right - area.left) * (area.bottom - area.top);
      const radius = clamp(0.8 + 0.11 * Math.sqrt(room / places.length), 1.6, 7);
      const inputs = [shown.crowd, ...x.range(), ...y.range()];
      pen.layer(memory, "applicants", inputs, (own) => drawDots(own, shown, places, radius));
      if (!isBrowsed) return;

      const rows = [...places.keys()].sort((a, b) => income[a] - income[b] || debt[a] - debt[b]);
      const nearest = (/** @type {Point} */ at) => {
        const row = nearestIndex(places, (place) => distance(place, at), REACH / 2);
        return row < 0 ? undefined : row;
      };
      const tipOf = (/** @type {number | undefined} */ row) =>
        row === undefined || !places[row]
          ? null
          : {
              at: places[row],
              title: `This applicant ${outcomes[outcome[row]]}`,
              lines: [`Income: ${income[row]} thousand`, `Debt: ${debt[row]}% of income`],
            };
      if (isFocused) memory.picked ??= rows[0];
      const picked = tipOf(memory.picked);
      if (picked) pen.marker(picked.at, radius + 5, { stroke: "accent", width: 2.5 });
      return {
        hover(at) {
          memory.picked = at ? nearest(at) : undefined;
        },
        tip: () => picked,
        focusTip: picked,
        key(key) {
          if (!ARROWS[key]) return false;
          const place = rows.indexOf(memory.picked) + ARROWS[key][0] + ARROWS[key][1];
          memory.picked = rows[clamp(place, 0, rows.length - 1)];
          return true;
        },
      };
    },
  };
}

/**
 * The one question that the student asks by hand.
 * @param {View} view
 * @param {Shown} shown
 * @param {number} stump
 * @returns {Mark}
 */
function line({ result, set }, { root, leaves }, stump) {
  const stops = result.stump.starts;
  /** @type {(index: number, isFinal: boolean) => void} */
  const move = (index, isFinal) => set({ line: stops[clamp(index, 0, stops.length - 1)] }, isFinal);
  return {
    overflows: true,
    draw({ pen, area, y }) {
      const grip = { x: area.right - 34, y: y(stops[stump]) };
      pen.line(area.left, grip.y, area.right, grip.y, { stroke: HELD, width: 3.5 });
      pen.marker(grip, 14, { fill: "#ffffff", stroke: HELD, width: 3 });
      pen.marker({ ...grip, y: grip.y - 4.5 }, 3.4, { fill: HELD }, 1);
      pen.marker({ ...grip, y: grip.y + 4.5 }, 3.4, { fill: HELD }, 4);
      /** @type {import("../../widgets/figure.js").Drag} */
      const drag = (to, isFinal) =>
        move(
          nearestIndex(stops, (stop) => Math.abs(y(stop) - to.y)),
          isFinal,
        );
      return {
        ...dragWithin(area, drag, (at) => Math.abs(at.y - grip.y) < REACH, "ns-resize"),
        focusTip: root.split && {
          at: grip,
          title: questionOf(root.split),
          lines: leaves.map((leaf, i) => `${i ? "No" : "Yes"}: ${tallyOf(leaf)}`),
        },
        key(key, isShifted) {
          if (ARROWS[key])
            move(stump + (ARROWS[key][0] + ARROWS[key][1]) * (isShifted ? 10 : 1), true);
          return key in ARROWS;
        },
      };
    },
  };
}

/**
 * The applicant whose outcome nobody knows.
 * @param {View} view
 * @param {Shown} shown
 * @returns {Mark}
 */
function newcomer({ result, settings, set }, { path }) {
  /** @type {(key: string, value: number) => number} */
  const allowed = (key, value) => {
    const { min, max } = /** @type {import("../kit/settings.js").Numeric} */ (
      spec.declarations[key]
    );
    return clamp(Math.round(value), min, max);
  };
  /** @type {(income: number, debt: number, isFinal: boolean) => void} */
  const move = (income, debt, isFinal) =>
    set({ income: allowed("income", income), debt: allowed("debt", debt) }, isFinal);
  return {
    overflows: true,
    draw({ pen, area, x, y }) {
      const at = { x: x(settings.income), y: y(settings.debt) };
      pen.marker(at, 22, { fill: HELD, alpha: 0.16 });
      pen.marker(at, 15, { fill: "#ffffff", stroke: HELD, width: 3 });
      pen.text("?", at.x, at.y, { color: HELD, size: 18, weight: 700, align: "center" });
      /** @type {import("../../widgets/figure.js").Drag} */
      const drag = (to, isFinal) => move(x.invert(to.x), y.invert(to.y), isFinal);
      const near = boxAround(at, 2 * REACH, 2 * REACH);
      return {
        ...dragWithin(area, drag, (point) => contains(near, point), "move"),
        focusTip: {
          at,
          title: `The tree predicts: ${result.outcomes[path[path.length - 1].prediction]}`,
          lines: answersOn(path, settings).map(([truth, answer]) => `${truth}, so ${answer}`),
        },
        key(key, isShifted) {
          if (!ARROWS[key]) return false;
          const [across, up] = ARROWS[key].map((way) => way * (isShifted ? 10 : 2));
          move(settings.income + across, settings.debt + up, true);
          return true;
        },
      };
    },
  };
}
