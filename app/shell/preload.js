/** The site's own page fetches the lab that its address opens at once. */

import { addressKeys, DEFAULT_LAB } from "./address.js";

const lab = addressKeys().get("lab") ?? DEFAULT_LAB;
for (const file of Object.hasOwn(LAB_FILES, lab) ? LAB_FILES[lab] : []) {
  const href = new URL(file, import.meta.url).href;
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "modulepreload", href }),
  );
}
