/** A link as a QR code, for a class to scan from the projector. */

import { html } from "lit";
import { encode } from "uqr";

const MAX_QR_LENGTH = 1200;

/** @param {string} link */
export function qrCode(link) {
  if (link.length > MAX_QR_LENGTH)
    return html`<p class="note">The link is too long for a QR code.</p>`;
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const enlarge = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).classList.toggle("large");
  return html`<button class="qr" aria-label="QR code of the link; press to enlarge" @click=${enlarge}>
    <svg viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges" aria-hidden="true"><path d=${squares.join("")} /></svg></button>`;
}
