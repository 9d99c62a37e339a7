/** A lesson's text on the page, with its terms and its links into labs. */

import { guard } from "lit/directives/guard.js";
import { labLink } from "../navigation.js";
import { termButton } from "./glossary.js";
import { markdown } from "./markdown.js";

/**
 * @param {import("../element.js").TreeLab} element
 * @param {string} text
 */
export const lessonText = (element, text) =>
  guard([text], () =>
    markdown(text, {
      term: (words) => termButton(element, words),
      labLink: (content, keys) => labLink(element, content, keys),
    }),
  );
