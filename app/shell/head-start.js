/** The site's own page fetches what its first picture needs, and then Python. */

import { loadLab } from "../labs/index.js";
import { sharedPython } from "../runtime/shared-python.js";
import { holdBackFor } from "../runtime/start-up.js";
import { addressKeys, DEFAULT_LAB } from "./address.js";
import { previewOf } from "./preview.js";

/** The keys that leave a lab's first result as it is. With others, the lab has to say. */
const VIEW_KEYS = ["lab", "step", "all", "hide", "theme", "v"];

if (window === top) {
  const keys = addressKeys();
  const isOpening = [...keys.keys()].every((key) => VIEW_KEYS.includes(key));
  if (isOpening && (keys.get("step") ?? "1") === "1") {
    const lab = keys.get("lab") ?? DEFAULT_LAB;
    const panels = customElements.whenDefined("tree-lab").then(() => loadLab(lab));
    holdBackFor(Promise.allSettled([previewOf(lab), panels]));
  }
  sharedPython();
}
