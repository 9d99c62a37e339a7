/** A shadow root cannot declare fonts, so they join the document under a name of their own. */

import greek from "@fontsource-variable/inter/files/inter-greek-wght-normal.woff2";
import latin from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

export function addFonts() {
  const ranges = { [latin]: "U+0-2FF, U+2000-22FF", [greek]: "U+370-3FF" };
  for (const [file, unicodeRange] of Object.entries(ranges)) {
    const source = `url("${new URL(file, import.meta.url)}")`;
    const traits = { weight: "100 900", display: /** @type {const} */ ("swap"), unicodeRange };
    document.fonts.add(new FontFace("Tree Lab Inter", source, traits));
  }
}
