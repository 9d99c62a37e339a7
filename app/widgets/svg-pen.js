/** A pen that writes SVG, so that any figure exports by the code that draws it on screen. */

import { outlineOf } from "./outline.js";
import { imageCanvas, Pen } from "./pen.js";

/** @import { Style, Type } from "./pen.js"
 * @import { Box } from "./geometry.js" */

const NAMESPACE = "http://www.w3.org/2000/svg";

export class SvgPen extends Pen {
  root = document.createElementNS(NAMESPACE, "svg");
  /** @type {Element} */
  #parent = this.root;
  #clips = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {(name: string) => string} color
   */
  constructor(width, height, color) {
    super(
      /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d")),
      color,
    );
    const font = "Inter, Helvetica, Arial, sans-serif";
    setAttributes(this.root, {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": font,
      "stroke-linejoin": "round",
    });
  }

  /**
   * @param {string} tag
   * @param {Record<string, unknown>} attributes
   */
  #add(tag, attributes, parent = this.#parent) {
    return parent.appendChild(setAttributes(document.createElementNS(NAMESPACE, tag), attributes));
  }

  /**
   * @param {(path: CanvasPath) => void} trace
   * @param {Style} style
   */
  shape(trace, { fill, stroke, width, dash, alpha }) {
    const d = outlineOf(trace);
    if (!d || d.includes("NaN")) return;
    const paint = { fill: fill ? this.color(fill) : "none", stroke: stroke && this.color(stroke) };
    this.#add("path", {
      d,
      ...paint,
      "stroke-width": width,
      "stroke-dasharray": dash,
      opacity: alpha,
    });
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Type} type
   */
  text(text, x, y, type = {}) {
    const { size = 12, weight, align, color = "ink", upright, halo } = type;
    if (!text) return;
    const shown = this.fit(text, type).replace(/\p{Cc}/gu, " ");
    this.#add("text", {
      transform: `translate(${x.toFixed(2)} ${y.toFixed(2)})${upright ? " rotate(-90)" : ""}`,
      y: (0.36 * size).toFixed(2),
      fill: this.color(color),
      "font-size": size,
      // Whatever typeface the reader has, the text takes the room that the layout gave it.
      textLength: this.measure(shown, type).toFixed(2),
      lengthAdjust: "spacingAndGlyphs",
      "font-weight": weight && 100 * Math.round(weight / 100),
      "text-anchor": align === "center" ? "middle" : align === "right" ? "end" : undefined,
      ...(halo && { stroke: this.color("card"), "stroke-width": 4, "paint-order": "stroke" }),
    }).textContent = shown;
  }

  /**
   * @param {ImageData} pixels
   * @param {Box} box
   */
  image(pixels, box) {
    const href = imageCanvas(pixels).toDataURL();
    this.#add("image", {
      ...rectangle(box),
      href,
      preserveAspectRatio: "none",
      "image-rendering": "pixelated",
    });
  }

  /**
   * @param {Box} box
   * @param {() => void} draw
   */
  clip(box, draw) {
    const [outer, id] = [this.#parent, `clip${this.#clips++}`];
    this.#add("rect", rectangle(box), this.#add("clipPath", { id }));
    this.#parent = this.#add("g", { "clip-path": `url(#${id})` });
    draw();
    this.#parent = outer;
  }

  toString() {
    return new XMLSerializer().serializeToString(this.root);
  }
}

/** @param {Box} box */
const rectangle = ({ left, top, right, bottom }) => ({
  x: left,
  y: top,
  width: right - left,
  height: bottom - top,
});

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, `${value}`);
  }
  return element;
}
