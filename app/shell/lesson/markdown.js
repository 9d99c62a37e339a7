/** A lesson's Markdown as page content. No HTML is ever parsed, so markup in it stays text. */

import { html } from "lit";
import { until } from "lit/directives/until.js";
import { Lexer, Marked } from "marked";

/**
 * @typedef {object} Renderers How the page shows the parts that need its state.
 * @property {(words: string) => unknown} term a word of the glossary
 * @property {(content: unknown, keys: URLSearchParams) => unknown} labLink
 */

/**
 * Return an inline rule that makes a token of what a pattern's first group holds.
 * @param {string} name
 * @param {string} opening
 * @param {RegExp} pattern
 * @returns {import("marked").TokenizerExtension}
 */
const rule = (name, opening, pattern) => ({
  name,
  level: "inline",
  start: (source) => source.indexOf(opening),
  tokenizer(source) {
    const [raw, text] = pattern.exec(source) ?? [];
    return raw ? { type: name, raw, text: text.replace(/\s+/g, " ") } : undefined;
  },
});

const parser = new Marked({
  gfm: false,
  extensions: [rule("term", "[[", /^\[\[([^[\]]+)\]\]/), rule("tex", "$", /^\$([^$]+)\$(?!\d)/)],
  tokenizer: { code: () => undefined }, // so that a lesson's file can indent its lines
});

/**
 * @param {string} text
 * @param {Renderers} renderers
 */
export const markdown = (text, renderers) => rendered(parser.lexer(text), renderers);

/**
 * Return a few words as they can stand in a button, which must hold nothing else to press.
 * @param {string} text
 */
export const inlineMarkdown = (text) =>
  rendered(new Lexer(parser.defaults).inlineTokens(text), {
    term: (words) => words,
    labLink: (content) => content,
  });

/**
 * @param {import("marked").Token[]} tokens
 * @param {Renderers} renderers
 */
function rendered(tokens, { term, labLink }) {
  /** @type {(token: any) => unknown} */
  const render = (token) => {
    const inner = () => (token.items ?? token.tokens).map(render);
    switch (token.type) {
      case "paragraph":
        return html`<p>${inner()}</p>`;
      case "list":
        return token.ordered ? html`<ol>${inner()}</ol>` : html`<ul>${inner()}</ul>`;
      case "list_item":
        return html`<li>${inner()}</li>`;
      case "strong":
        return html`<strong>${inner()}</strong>`;
      case "em":
        return html`<em>${inner()}</em>`;
      case "heading":
        return html`<p><strong>${inner()}</strong></p>`;
      case "blockquote":
        return html`<blockquote>${inner()}</blockquote>`;
      case "br":
        return html`<br>`;
      case "codespan":
        return html`<code>${token.text}</code>`;
      case "code":
        return html`<pre><code>${token.text}</code></pre>`;
      case "term":
        return term(token.text);
      case "tex":
        return until(typeset(token.text), token.text);
      case "link":
        if (token.href.startsWith("#"))
          return labLink(inner(), new URLSearchParams(token.href.slice(1)));
        return /^https?:/i.test(token.href)
          ? html`<a href=${token.href} target="_blank" rel="noopener noreferrer">${inner()}</a>`
          : token.raw;
      case "text":
      case "escape":
        return token.tokens ? inner() : token.text;
      default:
        return token.raw;
    }
  };
  return tokens.map(render);
}

/** @param {string} tex */
async function typeset(tex) {
  const formula = document.createElement("span");
  try {
    (await import("temml")).default.render(tex, formula);
    return formula;
  } catch {
    return tex; // the library could not be fetched, or refuses a host page that has no doctype
  }
}
