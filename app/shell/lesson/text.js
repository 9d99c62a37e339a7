/** A lesson's text on the page, with its terms and its links into labs. */

import { guard } from "lit/directives/guard.js";
import { labLink } from "../navigation.js";
import { termButton } from "./glossary.js";
import { inlineMarkdown, markdown } from "./markdown.js";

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

/** Return a few words of a lesson, such as a choice. @param {string} text */
export const inlineText = (text) => guard([text], () => inlineMarkdown(text));
