/** Applicants as dots, with the same shape and colour on the map and in the tree. */

/** Dots smaller than this have no room for an outline. */
const MIN_OUTLINED_RADIUS = 3;

/**
 * @param {import("../../widgets/pen.js").Pen} pen
 * @param {import("./shown.js").Shown} shown
 * @param {(import("../../widgets/geometry.js").Point | null)[]} places of each applicant who is in sight
 * @param {number} radius
 */
export function drawDots(pen, { crowd, palette }, places, radius) {
  const isOutlined = radius >= MIN_OUTLINED_RADIUS;
  const styles = [0, 1].map((outcome) => ({
    fill: isOutlined || !outcome ? palette.point(outcome) : "#b97f00",
    stroke: isOutlined ? "#1f243073" : undefined,
    width: 0.8,
  }));
  places.forEach((at, row) => {
    const outcome = crowd.outcome[row];
    if (at) pen.marker(at, radius, styles[outcome], outcome);
  });
}
