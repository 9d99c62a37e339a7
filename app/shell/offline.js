/**
 * The service worker, which keeps the whole site for use offline. A new version waits until every
 * tab of the old one has closed, so the two never mix and nothing reloads during a lesson.
 */

import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

// Workbox's `cleanupOutdatedCaches` deletes each "-precache-" cache whose scope contains its own,
// so it would hit an export in a folder below. It is not called here, and this name is out of its
// reach when another site above calls it.
setCacheNameDetails({ prefix: "tree-lab", precache: "site" });
precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// Version 0.1 kept this folder's files under Workbox's own name.
const worker = /** @type {any} */ (self);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(caches.delete(`workbox-precache-v2-${worker.registration.scope}`)),
);
