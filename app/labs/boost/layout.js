/** Where the boosting lab's panels go. Those that are absent leave their room to the rest. */

/**
 * @param {import("#generated/labs/boost.js").View} view
 * @returns {import("../kit/lab.js").Layout}
 */
export function layoutOf({ result: { scene, method, rivals, effects }, showsEverything }) {
  const second = method === "adaboost" ? "weights" : "residuals";
  const third = rivals ? "rivals" : "tree";
  if (effects) {
    const areas = ["fit effects rivals", "errors effects exact"];
    return { areas, columns: "2fr 3fr 2fr", rows: "1fr 1fr" };
  }
  if (!showsEverything) {
    const areas =
      method === "adaboost"
        ? ["weights fit tree", "weights errors rivals"]
        : [`fit ${third} errors`, `residuals ${third} errors`];
    return { areas, columns: "1fr 1fr 1fr", rows: "11fr 9fr" };
  }
  // With one predictor, the residuals go under the fit, on the same axis.
  return scene.y.column < 0
    ? {
        areas: [`fit ${third} exact`, "fit errors errors", `${second} errors errors`],
        columns: "8fr 5fr 5fr",
        rows: "8fr 3fr 8fr",
      }
    : {
        areas: [`fit ${second} ${third}`, "fit errors exact"],
        columns: "10fr 9fr 9fr",
        rows: "9fr 10fr",
      };
}
