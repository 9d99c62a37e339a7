/** The applicants on the move: flowing down from the root, or gliding from one pile to another. */

import { clamp } from "../../widgets/geometry.js";
import { along } from "./layout.js";

/**
 * @import { Point } from "../../widgets/geometry.js"
 * @import { Layout } from "./layout.js"
 */

/** The first applicant sets off at once and the last after this long. */
const DEPARTURES_MS = 2500;
const JOURNEY_MS = 1700;

/**
 * Return where each applicant is now, or null for one who has not yet set off.
 * @param {import("../../widgets/figure.js").Frame} frame
 * @param {Layout} layout
 * @param {string} piling which changes when the piles do
 * @param {string | null} sending which changes when they are to be sent down; null stops them
 * @returns {(Point | null)[]}
 */
export function placesNow({ memory, eased }, layout, piling, sending) {
  const now = performance.now();
  const seats = layout.routes.map(({ seat }) => seat);
  memory.motion ??= {
    piling,
    sending: null,
    sent: -Infinity,
    moved: -Infinity,
    from: [],
    last: [],
  };
  const { motion } = memory;
  if (motion.piling !== piling) {
    const from = motion.last.length === seats.length ? motion.last : [];
    Object.assign(motion, { piling, from, moved: now, sent: -Infinity });
  }
  if (motion.sending !== sending)
    Object.assign(motion, { sending, sent: sending ? now : -Infinity });

  // With reduced motion, and in an exported picture, `eased` is always 1.
  if (eased(motion.sent + DEPARTURES_MS + JOURNEY_MS) < 1) {
    motion.last = layout.routes.map((route, row) => {
      const elapsed = now - motion.sent - (DEPARTURES_MS * row) / seats.length;
      return elapsed < 0 ? null : travelled(layout, route, row, elapsed / JOURNEY_MS);
    });
  } else {
    const share = eased(motion.moved);
    motion.last = seats.map((to, row) => {
      const from = motion.from[row] ?? to;
      return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    });
  }
  return motion.last;
}

/**
 * Return the place of an applicant who has made some share of their journey.
 * @param {Layout} layout
 * @param {Layout["routes"][0]} route
 * @param {number} row
 * @param {number} share
 */
function travelled({ at, sweep, isNamed }, { path, seat }, row, share) {
  if (share >= 1) return seat;
  const stops = [...path.map(at), seat];
  const y = stops[0].y + (seat.y - stops[0].y) * share * (1.3 - 0.3 * share ** 2);
  const leg = Math.max(
    stops.findIndex((stop) => stop.y >= y),
    1,
  );
  const [from, to] = [stops[leg - 1], stops[leg]];
  const part = clamp((y - from.y) / (to.y - from.y), 0, 1);
  const isLanding = to === seat;
  const point = along(from, to, isLanding ? Infinity : sweep, part);
  // Each keeps to a lane of their own, so that a busy branch looks like a stream.
  const lane = (((row * 3) % 7) - 3) * (isNamed ? 2.6 : 1);
  return { x: point.x + lane * (isLanding ? 1 - part : 1), y: point.y };
}
