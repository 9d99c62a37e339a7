/**
 * Writes the manual's Markdown as pages: `node manual-pages.js FOLDER`. Its input gives each file's
 * place in the folder and each page's text, by their paths in the project.
 */

import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { json } from "node:stream/consumers";
import { Marked, Renderer } from "marked";

const POLICY = "default-src 'none'; style-src 'self'; img-src 'self' data:";

const { places, texts } = /** @type {Record<string, Record<string, string>>} */ (
  await json(process.stdin)
);

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * Return a heading's anchor, as GitHub spells it.
 * @param {string} heading
 */
const anchor = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

/**
 * @param {string} source
 * @param {string} text
 */
function page(source, text) {
  const top = "../".repeat(places[source].split("/").length - 1);
  /** @param {string} href */
  const address = (href) => {
    if (href.startsWith("#lab=")) return `${top}../index.html${href}`;
    const [path] = href.split("#");
    const place = places[posix.join(posix.dirname(source), path)];
    return place ? top + place + href.slice(path.length) : href;
  };
  const parser = new Marked({
    walkTokens(token) {
      if (token.type === "link" || token.type === "image") token.href = address(token.href);
    },
    renderer: {
      html: (token) => escaped(token.text),
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      codespan: ({ text }) =>
        /^#lab=[\w&=]+$/.test(text) &&
        `<a href="${escaped(address(text))}"><code>${escaped(text)}</code></a>`,
      // What may scroll sideways must be within reach of the keyboard.
      code: ({ text }) => `<pre tabindex="0"><code>${escaped(text)}</code></pre>`,
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
    },
  });
  const markdown = source.endsWith(".md") ? text : `# ${source}\n\n~~~\n${text}\n~~~`;
  const title = /^# (.*)/m.exec(markdown)?.[1].replaceAll("`", "") ?? source;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escaped(title)} · Manual</title>
<link rel="icon" href="${top}../icon.svg">
<link rel="stylesheet" href="${top}manual.css">
<nav><a href="${top}index.html">Manual</a> ${wayBack(source, address, top)}</nav>
<main>${parser.parse(markdown)}</main>
</html>`;
}

/**
 * @param {string} source
 * @param {(href: string) => string} address
 * @param {string} top
 */
function wayBack(source, address, top) {
  const lab = /^docs\/labs\/(\w+)\.md$/.exec(source)?.[1];
  return lab
    ? `<a href="${address(`#lab=${lab}`)}">Open this lab</a>`
    : `<a href="${top}../index.html">Open Tree Lab</a>`;
}

for (const [source, text] of Object.entries(texts)) {
  writeFileSync(join(process.argv[2], places[source]), page(source, text));
}
