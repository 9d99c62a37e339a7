/**
 * The service worker, which keeps the whole site for use offline. A new version waits until every
 * tab of the old one has closed, so the two never mix and nothing reloads during a lesson.
 */

import { clientsClaim } from "workbox-core";
import { cleanupOutdatedCaches, precacheAndRoute } from "workbox-precaching";

precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();
clientsClaim();
