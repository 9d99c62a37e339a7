/** The site's own page sets Python downloading before the rest of the page has even loaded. */

import { sharedPython } from "./shared-python.js";

if (window === top) sharedPython();
