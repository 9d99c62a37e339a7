/** The few shapes that everything is drawn with. Colours are CSS variables by name, or literal. */

/**
 * @import { Box, Point } from "./geometry.js"
 * @typedef {{ fill?: string, stroke?: string, width?: number, dash?: number[], alpha?: number }} Style
 * @typedef {object} Type
 * @property {string} [color]
 * @property {number} [size] at least 12
 * @property {number} [weight]
 * @property {CanvasTextAlign} [align]
 * @property {number} [maxWidth] longer text ends in an ellipsis
 * @property {boolean} [upright] turned to run up the page
 * @property {boolean} [halo] outlined in the card's colour, to stand out over lines
 */

const FONT = '"Tree Lab Inter", system-ui, sans-serif';

/**
 * The widths of text already measured, by its type. Measuring is the slowest part of a layout.
 * @type {Map<string, number>}
 */
const widths = new Map();
const MAX_WIDTHS = 2000;

/** The corners, turn and size of each marker after the circle, so that all look equally large. */
const POLYGONS = [
  [3, -Math.PI / 2, 1.35],
  [4, Math.PI / 4, 1.25],
  [4, 0, 1.3],
  [3, Math.PI / 2, 1.35],
  [5, -Math.PI / 2, 1.15],
  [3, 0, 1.35],
  [3, Math.PI, 1.35],
];

/**
 * Return a function from a colour's name to its present value in an element.
 * @param {Element} element
 */
export function colorsAt(element) {
  const style = getComputedStyle(element);
  /** @type {Record<string, string>} */
  const known = {};
  return (/** @type {string} */ name) => {
    if (name[0] === "#" || name.startsWith("rgb")) return name;
    known[name] ??= style.getPropertyValue(`--${name}`).trim() || name;
    return known[name];
  };
}

/** @param {ImageData} pixels */
export function imageCanvas(pixels) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: pixels.width, height: pixels.height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

export class Pen {
  /** Lines are thicker for a projector. */
  #lineWeight;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(name: string) => string} color
   * @param {string} [surface] changes whenever kept pixels would be wrong; without it none are kept
   */
  constructor(context, color, surface) {
    Object.assign(context, { lineJoin: "round", textBaseline: "middle" });
    this.context = context;
    this.color = color;
    this.surface = surface;
    this.#lineWeight = Number(color("line-weight")) || 1;
  }

  /**
   * Fill and stroke any outline.
   * @param {(path: CanvasPath) => void} trace
   * @param {Style} style
   */
  shape(trace, { fill, stroke, width = 1, dash, alpha = 1 }) {
    const { context } = this;
    context.beginPath();
    trace(context);
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = this.color(fill);
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = this.color(stroke);
      context.lineWidth = width * this.#lineWeight;
      if (dash) context.setLineDash(dash);
      context.stroke();
      if (dash) context.setLineDash([]);
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {Style} style
   */
  line(x0, y0, x1, y1, style) {
    this.shape((path) => {
      path.moveTo(x0, y0);
      path.lineTo(x1, y1);
    }, style);
  }

  /**
   * @param {Box} box
   * @param {Style} style
   */
  rect({ left, top, right, bottom }, style, radius = 0) {
    const [width, height] = [right - left, bottom - top];
    this.shape((path) => {
      if (radius) path.roundRect(left, top, width, height, radius);
      else path.rect(left, top, width, height);
    }, style);
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {Style} style
   * @param {number} kind 0 is a circle
   */
  marker(at, radius, style, kind = 0) {
    this.shape((path) => traceMarker(path, at.x, at.y, radius, kind), style);
  }

  /**
   * Write one line, centred on y.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Type} type
   */
  text(text, x, y, type = {}) {
    const { context } = this;
    const shown = this.fit(text, type);
    context.save();
    context.font = fontOf(type);
    context.textAlign = type.align ?? "left";
    context.translate(x, y + 0.5);
    if (type.upright) context.rotate(-Math.PI / 2);
    if (type.halo) {
      Object.assign(context, { strokeStyle: this.color("card"), lineWidth: 4 });
      context.strokeText(shown, 0, 0);
    }
    context.fillStyle = this.color(type.color ?? "ink");
    context.fillText(shown, 0, 0);
    context.restore();
  }

  /**
   * @param {string} text
   * @param {Type} type
   */
  measure(text, type = {}) {
    const key = `${type.size} ${type.weight} ${text}`;
    let width = widths.get(key);
    if (width === undefined) {
      this.context.font = fontOf(type);
      width = this.context.measureText(text).width;
      if (widths.size >= MAX_WIDTHS) widths.clear();
      if (document.fonts.status === "loaded") widths.set(key, width); // else it is a fallback's
    }
    return width;
  }

  /**
   * Return text shortened to its `maxWidth`.
   * @param {string} text
   * @param {Type} type
   */
  fit(text, type) {
    const { maxWidth } = type;
    if (maxWidth === undefined || this.measure(text, type) <= maxWidth) return text;
    let kept = Math.ceil((text.length * maxWidth) / this.measure(text, type));
    while (kept > 1 && this.measure(`${text.slice(0, kept)}…`, type) > maxWidth) kept--;
    return `${text.slice(0, Math.max(kept, 1)).trimEnd()}…`;
  }

  /**
   * Stretch a small image over a box.
   * @param {ImageData} pixels
   * @param {Box} box
   */
  image(pixels, { left, top, right, bottom }) {
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(imageCanvas(pixels), left, top, right - left, bottom - top);
  }

  /**
   * Draw within a box only.
   * @param {Box} box
   * @param {() => void} draw
   */
  clip({ left, top, right, bottom }, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.context.clip();
    draw();
    this.context.restore();
  }

  /**
   * Draw something slow only when one of its inputs is new, and otherwise reuse its pixels.
   * @param {Record<string, any>} memory
   * @param {string} name
   * @param {unknown[]} given
   * @param {(pen: Pen) => void} draw
   */
  layer(memory, name, given, draw) {
    const { context, surface } = this;
    if (!surface) return draw(this);
    const inputs = [surface, ...given];
    let layer = memory[`${name} layer`];
    if (!layer || inputs.some((input, i) => !Object.is(input, layer.inputs[i]))) {
      layer = { inputs, canvas: layer?.canvas ?? document.createElement("canvas") };
      Object.assign(layer.canvas, { width: context.canvas.width, height: context.canvas.height });
      const own = /** @type {CanvasRenderingContext2D} */ (layer.canvas.getContext("2d"));
      own.setTransform(context.getTransform());
      draw(new Pen(own, this.color));
      memory[`${name} layer`] = layer;
    }
    context.save();
    context.resetTransform();
    context.drawImage(layer.canvas, 0, 0);
    context.restore();
  }
}

/** @param {Type} type */
const fontOf = ({ size = 12, weight = 400 }) => `${weight} ${size}px ${FONT}`;

/**
 * @param {CanvasPath} path
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} kind
 */
export function traceMarker(path, x, y, radius, kind) {
  const polygon = POLYGONS[(kind % (POLYGONS.length + 1)) - 1];
  if (!polygon) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  const [corners, turn, size] = polygon;
  for (let corner = 0; corner < corners; corner++) {
    const angle = turn + (2 * Math.PI * corner) / corners;
    const [dx, dy] = [radius * size * Math.cos(angle), radius * size * Math.sin(angle)];
    path[corner ? "lineTo" : "moveTo"](x + dx, y + dy);
  }
  path.closePath();
}
