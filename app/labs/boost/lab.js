/** Why learn slowly? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/boost.js";
import { count, whole } from "../../widgets/format.js";
import { dataControls, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { errorsPanel } from "./errors.js";
import { fitPanel, residualsPanel, rivalsPanel, roundTreePanel } from "./panels.js";
import { pinButton } from "./pins.js";
import { goTo, roundShown } from "./shown.js";

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    rate: { place: "bar", stops: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 2.5] },
    size_by: { place: "bar" },
    size: { place: "bar" },
    rounds: { stops: [1, 10, 50, 100, 200, 300, 500, 1000, 2000], format: whole },
    subsample: { format: (value) => `${value}%` },
    folds: {},
    rivals: {},
    ...planeControls,
  },
  actions(view) {
    const { place, round } = roundShown(view);
    const next = view.result.curves.x.at(place + 1);
    const isOnPins = "pins" in spec.steps[view.settings.step - 1].set;
    if (isOnPins && !view.showsEverything) return pinButton(view);
    return html`${view.showsEverything ? pinButton(view) : nothing}
      <button name="earlier" ?disabled=${!place} @click=${() => goTo(view, place - 1)}>Undo</button>
      <button name="later" class="primary" ?disabled=${!next}
        @click=${() => goTo(view, place + 1)}>Add ${count(next ? next - round : 1, "round")}</button>`;
  },
  layout({ result: { scene, rivals }, showsEverything }) {
    const third = rivals ? "rivals" : "tree";
    if (!showsEverything) {
      const areas = [`fit ${third} errors`, `residuals ${third} errors`];
      return { areas, columns: "1fr 1fr 1fr", rows: "11fr 9fr" };
    }
    // With one predictor, the residuals go under the fit, on the same axis.
    return scene.y.column < 0
      ? {
          areas: [`fit ${third}`, "fit errors", "residuals errors"],
          columns: "4fr 5fr",
          rows: "8fr 3fr 8fr",
        }
      : {
          areas: [`fit residuals ${third}`, "fit errors errors"],
          columns: "10fr 9fr 9fr",
          rows: "9fr 10fr",
        };
  },
  panels: (view) => [
    fitPanel(view),
    errorsPanel(view),
    residualsPanel(view),
    view.result.rivals ? rivalsPanel(view, view.result.rivals) : roundTreePanel(view),
  ],
});
