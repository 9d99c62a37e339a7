/** A panel as a PNG or SVG file: its title and key above its figure. */

import { wrap } from "../../widgets/figure.js";
import { paletteOf } from "../../widgets/palette.js";
import { colorsAt, Pen } from "../../widgets/pen.js";
import { SvgPen } from "../../widgets/svg-pen.js";
import { tableFigure } from "../../widgets/table-figure.js";

/**
 * @import { FigureElement } from "../../widgets/figure-element.js"
 * @import { Figure } from "../../widgets/figure.js"
 * @import { Response } from "../../widgets/palette.js"
 * @typedef {{ id: string, figure: Figure & { size?: number[] }, isTable: boolean, card: Element, title: string, note: string, foot: string, response: Response | null }} Source
 */

const [MARGIN, HEADING, LINE, SHARPNESS] = [14, 36, 16, 3];

/**
 * Return what is needed to draw those of a lab's panels that are on screen and have a picture or table.
 * @param {import("../element.js").TreeLab} element
 * @param {import("../../labs/kit/lab.js").Panel[]} panels
 * @param {Response} [response]
 * @returns {Source[]}
 */
export function picturesOf(element, panels, response) {
  return panels.flatMap(({ id, title, figure: drawn }) => {
    const card = element.renderRoot.querySelector(`[data-panel="${id}"]`);
    const figure = card && (drawn ?? tableFigure(card.querySelector("table")));
    if (!figure) return [];
    const note = card.querySelector(":scope > .head .note");
    const feet = [...card.querySelectorAll(":scope > .body p.note")];
    return {
      id,
      figure,
      isTable: !drawn,
      card,
      title,
      note: wordsOf(note),
      foot: feet.map(wordsOf).join(" ").trim(),
      response: (note?.querySelector(".legend") && response) || null,
    };
  });
}

/**
 * Return a note's sentences, less any that ask for a click.
 * @param {Element | null} note
 */
function wordsOf(note) {
  const words = note?.querySelector("button, select, input") ? "" : (note?.textContent ?? "");
  return words
    .replace(/\s+/g, " ")
    .replace(/(Click|Tap|Drag|Choose) [^.·]*[.·]?/g, "")
    .trim();
}

/**
 * @param {Element} card
 * @returns {FigureElement | null}
 */
const canvasIn = (card) => card.querySelector("tree-lab-figure");

/**
 * Return the picture's size, the box of its figure, and the lines of words above and below that.
 * @param {Source} source
 */
function layOut({ figure, card, note, foot, response }) {
  const { clientWidth = 0, clientHeight = 0, scale = 1 } = canvasIn(card) ?? {};
  const [wide, tall] = (figure.size ?? [clientWidth / scale, clientHeight / scale]).map(Math.round);
  const ruler = new SvgPen(0, 0, colorsAt(card));
  const type = { color: "muted", maxWidth: wide };
  const notes = wrap(ruler, response ? "" : note, type);
  const feet = foot ? wrap(ruler, foot, type) : [];
  const top = HEADING + LINE * notes.length;
  const box = { left: MARGIN, top, right: MARGIN + wide, bottom: top + tall };
  const height = box.bottom + (foot ? 6 + LINE * feet.length : 0) + MARGIN;
  return { size: [box.right + MARGIN, height], box, notes, feet };
}

/**
 * @param {Pen} pen
 * @param {Source} source
 */
function draw(pen, source) {
  const { figure, card, title, response } = source;
  const { size, box, notes, feet } = layOut(source);
  pen.rect({ left: 0, top: 0, right: size[0], bottom: size[1] }, { fill: "card" });
  const maxWidth = box.right - box.left;
  pen.text(title, MARGIN, 18, { size: 14, weight: 700, maxWidth });
  if (response) drawKey(pen, response, HEADING + 2, maxWidth);
  for (const [i, [text, type]] of notes.entries())
    pen.text(text, MARGIN, HEADING + 2 + LINE * i, type);
  for (const [i, [text, type]] of feet.entries())
    pen.text(text, MARGIN, box.bottom + 18 + LINE * i, type);
  const memory = canvasIn(card)?.memory ?? {};
  // A reader of the SVG may have a wider typeface, so labels may run into the margin.
  pen.clip({ ...box, right: size[0] }, () =>
    figure.draw({ pen, box, memory, isFocused: false, eased: () => 1 }),
  );
  canvasIn(card)?.redraw(); // the figure's memory now holds the file's positions
}

/**
 * @param {Pen} pen
 * @param {Response} response
 * @param {number} y
 * @param {number} room
 */
function drawKey(pen, response, y, room) {
  const { point, ends } = paletteOf(response);
  const { title, classes, domain } = response;
  let x = MARGIN;
  const write = (/** @type {string} */ text) => {
    const shown = pen.fit(text, { maxWidth: room / (classes?.length ?? 2) - 23 });
    pen.text(shown, x, y, { color: "muted" });
    x += pen.measure(shown) + 8;
  };
  classes?.forEach((name, kind) => {
    pen.marker({ x: x + 6, y }, 4, { fill: point(kind) }, kind);
    x += 15;
    write(name);
  });
  if (classes) return;
  write(title);
  const [low, high] = ends();
  write(low);
  for (let i = 0; i < 40; i++, x += 2) {
    const fill = point(domain[0] + ((domain[1] - domain[0]) * i) / 39);
    pen.rect({ left: x, right: x + 2.5, top: y - 5, bottom: y + 5 }, { fill });
  }
  x += 8;
  write(high);
}

/** @param {Source} source */
export function asSvg(source) {
  const [width, height] = layOut(source).size;
  const pen = new SvgPen(width, height, colorsAt(source.card));
  draw(pen, source);
  return `${pen}`;
}

/**
 * @param {Source} source
 * @returns {Promise<Blob>}
 */
export function asPng(source) {
  const [width, height] = layOut(source).size.map((side) => SHARPNESS * side);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  draw(new Pen(context, colorsAt(source.card)), source);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
}
