/** Why learn slowly? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/boost.js";
import { count, whole } from "../../widgets/format.js";
import { dataControls, datasetOf, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { pinButton } from "../kit/pins.js";
import { weightsPanel } from "./adaboost.js";
import { effectsPanel } from "./effects.js";
import { errorsPanel } from "./errors.js";
import { exactPanel } from "./histogram.js";
import { layoutOf } from "./layout.js";
import { fitPanel, residualsPanel, rivalsPanel, roundTreePanel } from "./panels.js";
import { goTo, roundShown } from "./shown.js";

/** @import { Settings } from "#generated/labs/boost.js" */

/** AdaBoost gives way to it if there are no classes. @param {Settings} values */
const isGradient = (values) =>
  values.method === "gradient" || (values.method === "adaboost" && !datasetOf(values).isClasses);

/** @param {Settings} values */
const isHistogram = ({ method }) => method === "histogram";

/** @param {Settings} values */
function pinName(values) {
  const { rate, size_by, size, subsample } = values;
  return `${rate}${size_by[0]}${size}${subsample < 100 && isGradient(values) ? `x${subsample}` : ""}`;
}

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    method: { place: "bar" },
    rate: { place: "bar", stops: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 2.5] },
    size: { place: "bar" },
    size_by: {},
    rounds: { stops: [1, 10, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000], format: whole },
    bins: { stops: [2, 4, 8, 16, 32, 64, 128, 255], when: isHistogram },
    penalty: { stops: [0, 0.3, 1, 3, 10, 30, 100, 300, 1000], when: isHistogram },
    subsample: { format: (value) => `${value}%`, when: isGradient },
    folds: {},
    effects: {},
    rivals: {},
    ...planeControls,
  },
  actions(view) {
    const { place, round } = roundShown(view);
    const next = view.result.curves.x.at(place + 1);
    const isOnPins = "pins" in spec.steps[view.settings.step - 1].set;
    if (isOnPins && !view.showsEverything) return pinButton(view, pinName);
    return html`${view.showsEverything ? pinButton(view, pinName) : nothing}
      <button name="earlier" ?disabled=${!place} @click=${() => goTo(view, place - 1)}>Undo</button>
      <button name="later" class="primary" ?disabled=${!next}
        @click=${() => goTo(view, place + 1)}>Add ${count(next ? next - round : 1, "round")}</button>`;
  },
  layout: layoutOf,
  panels(view) {
    const { rivals, effects, versusExact } = view.result;
    const { frame } = roundShown(view);
    const ofRound = effects
      ? [effectsPanel(view, effects)]
      : [
          "weights" in frame ? weightsPanel(view, frame) : residualsPanel(view, frame),
          !rivals && roundTreePanel(view),
        ];
    return [
      fitPanel(view),
      errorsPanel(view),
      ...ofRound,
      rivals && rivalsPanel(view, rivals),
      versusExact && exactPanel(view, versusExact),
    ].filter((panel) => !!panel);
  },
});
