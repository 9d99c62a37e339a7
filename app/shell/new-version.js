/** Keeping the site for use offline, and saying when a newer one has been fetched. */

import { html, nothing } from "lit";

let [isKeptOffline, isToBeTold] = [false, false];

/** @param {() => void} onNewVersion */
export async function keepOffline(onNewVersion) {
  if (isKeptOffline) return;
  isKeptOffline = true;
  // Plain HTTP and blocked storage allow no service worker; the lab then needs the network.
  const registration = await Promise.resolve()
    .then(() => navigator.serviceWorker.register(new URL("../offline.js", import.meta.url)))
    .catch(() => null);
  if (!registration) return;
  const check = () => {
    // The first version waits for a moment too, with none active before it. And after a forced
    // reload, which bypasses the active one, the page is the new version already.
    const { active, waiting } = registration;
    if (!waiting || !active || active !== navigator.serviceWorker.controller) return;
    isToBeTold = true;
    onNewVersion();
  };
  const watch = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", watch);
  watch();
  check();
}

/** @param {import("./element.js").TreeLab} element */
export function newVersionNotice(element) {
  if (!isToBeTold || !element.isPage || element.isPresenting) return nothing;
  const dismiss = () => {
    isToBeTold = false;
    element.requestUpdate();
  };
  return html`<p class="notice" role="status" data-new-version>A new version of Tree Lab is waiting. To start it, close every tab
    that shows the lab, and open it again. <button @click=${dismiss}>OK</button></p>`;
}
