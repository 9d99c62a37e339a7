/** A panel as a PNG or SVG file: its title and key above its figure. */

import { paletteOf } from "../../widgets/palette.js";
import { colorsAt, Pen } from "../../widgets/pen.js";
import { SvgPen } from "../../widgets/svg-pen.js";

/**
 * @import { FigureElement } from "../../widgets/figure-element.js"
 * @import { Figure } from "../../widgets/figure.js"
 * @import { Response } from "../../widgets/palette.js"
 * @typedef {{ figure: Figure & { size?: number[] }, card: Element, title: string, note: string, foot: string, response: Response | null }} Source
 */

const [MARGIN, HEADING, FOOT, SHARPNESS] = [14, 52, 22, 3];

/** @param {Element} card @returns {FigureElement | null} */
const canvasIn = (card) => card.querySelector("tree-lab-figure");

/** @param {Source} source */
function sizeOf({ figure, card, foot }) {
  const { clientWidth = 0, clientHeight = 0, scale = 1 } = canvasIn(card) ?? {};
  const [width, height] = figure.size ?? [clientWidth / scale, clientHeight / scale];
  return [
    Math.round(width) + 2 * MARGIN,
    Math.round(height) + HEADING + MARGIN + (foot ? FOOT : 0),
  ];
}

/** @param {Pen} pen @param {Source} source */
function draw(pen, source) {
  const { figure, card, title, note, foot, response } = source;
  const [width, height] = sizeOf(source);
  pen.rect({ left: 0, top: 0, right: width, bottom: height }, { fill: "card" });
  const maxWidth = width - 2 * MARGIN;
  pen.text(title, MARGIN, 18, { size: 14, weight: 700, maxWidth });
  if (response) drawKey(pen, response, 38, maxWidth);
  else pen.text(note, MARGIN, 38, { color: "muted", maxWidth });
  const box = {
    left: MARGIN,
    top: HEADING,
    right: width - MARGIN,
    bottom: height - MARGIN - (foot ? FOOT : 0),
  };
  pen.text(foot, MARGIN, height - 18, { color: "muted", maxWidth });
  const memory = canvasIn(card)?.memory ?? {};
  pen.clip(box, () => figure.draw({ pen, box, memory, isFocused: false, eased: () => 1 }));
  canvasIn(card)?.redraw(); // the figure's memory now holds the file's positions
}

/** @param {Pen} pen @param {Response} response @param {number} y @param {number} room */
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
  const [width, height] = sizeOf(source);
  const pen = new SvgPen(width, height, colorsAt(source.card));
  draw(pen, source);
  return `${pen}`;
}

/** @param {Source} source @returns {Promise<Blob>} */
export function asPng(source) {
  const [width, height] = sizeOf(source).map((side) => SHARPNESS * side);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  draw(new Pen(context, colorsAt(source.card)), source);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
}
