/** <tree-lab-figure>: a sharp, resizable canvas that shows a figure and passes it input. */

import { html, nothing, render } from "lit";
import { clamp } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { colorsAt, Pen } from "./pen.js";
import { drawTip } from "./tooltip.js";
import { placeWithin, zoomOf } from "./zoom.js";

/** @import { Figure, Frame, Handlers } from "./figure.js" */

const ANIMATION_MS = 250;

/** The size, in drawing units, of the text around a figure, unless `--figure-type` gives another. */
const BASE_FONT_PX = 14;

const MAX_MAGNIFICATION = 1.5;

export class FigureElement extends HTMLElement {
  canvas = document.createElement("canvas");
  /** @type {Record<string, any>} */
  memory = {};
  /** Drawing units to a CSS pixel: figures grow with the text around them. */
  scale = 1;
  /** A drag brings several new figures in each frame, of which only the last is drawn. */
  isInDrag = false;
  /** @type {Figure | undefined} */
  #figure;
  /** @type {Handlers} */
  #handlers = {};
  /** @type {import("./geometry.js").Point | null} */
  #pointer = null;
  #request = 0;
  #isQueued = false;
  #listeners = new AbortController();
  #resizes = new ResizeObserver(() => this.#draw());

  get figure() {
    return this.#figure;
  }

  set figure(figure) {
    this.#figure = figure;
    if (this.isInDrag) this.redraw();
    else if (!this.#isQueued) {
      this.#isQueued = true;
      // Wait for the rest of the page to update, so that its layout is measured only once.
      queueMicrotask(() => this.#draw());
    }
  }

  connectedCallback() {
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    const { canvas } = this;
    this.prepend(canvas);
    this.#resizes.observe(this);
    const target = {
      handlers: () => this.#handlers,
      /** @param {{ clientX: number, clientY: number }} event */
      locate: ({ clientX, clientY }) => {
        const { x, y } = placeWithin(canvas, clientX, clientY);
        return { x: x / this.scale, y: y / this.scale };
      },
      /** @param {import("./geometry.js").Point | null} at */
      point: (at) => {
        this.#pointer = at;
        this.#handlers.hover?.(at);
        if (at) canvas.style.cursor = this.#handlers.cursor?.(at) || "";
        this.redraw();
      },
    };
    watchGestures(canvas, target, signal);
    canvas.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    canvas.addEventListener("focus", () => this.redraw(), { signal });
    addEventListener("resize", () => this.redraw(), { signal }); // also a new pixel ratio
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal });
  }

  disconnectedCallback() {
    this.#listeners.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#request);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.#press(event.key, event.shiftKey)) event.preventDefault();
  }

  /** @param {string} key */
  #press(key, isShifted = false) {
    this.#pointer = null;
    this.redraw();
    return this.#handlers.key?.(key, isShifted);
  }

  redraw() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#isQueued = false;
    cancelAnimationFrame(this.#request);
    const figure = this.#figure;
    if (!figure || !this.clientWidth || !this.clientHeight) return;
    const pen = this.#clear(figure);
    const [right, bottom] = [this.clientWidth / this.scale, this.clientHeight / this.scale];
    const box = { left: 0, top: 0, right, bottom };
    const isFocused = this.canvas.matches(":focus-visible");
    /** @type {Frame} */
    const frame = { pen, box, memory: this.memory, isFocused, eased: () => 1 };
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      frame.eased = (start) => {
        const share = clamp((performance.now() - start) / ANIMATION_MS, 0, 1);
        if (share < 1) this.redraw();
        return 1 - (1 - share) ** 3;
      };
    }
    this.#handlers = figure.draw(frame) ?? {};
    const { tip, focusTip, pinnedTip, keepClear } = this.#handlers;
    const pointed = this.#pointer ? tip?.(this.#pointer) : frame.isFocused && focusTip;
    const shown = pointed || (this.canvas.matches(":focus") && pinnedTip);
    if (shown) drawTip(pen, frame.box, shown, keepClear);
    this.#describe(figure, frame.isFocused);
  }

  /** @param {Figure} figure */
  #clear({ needs }) {
    const { canvas } = this;
    const color = colorsAt(this);
    const base = Number(color("figure-type")) || BASE_FONT_PX;
    const usual = Number.parseFloat(getComputedStyle(this).fontSize) / base;
    const filling = needs
      ? Math.min(this.clientWidth / needs.width, this.clientHeight / needs.height)
      : usual;
    this.scale = clamp(filling, usual, MAX_MAGNIFICATION * usual);
    const ratio = devicePixelRatio * Math.max(zoomOf(this), 1); // sharp on an enlarged slide too
    const [width, height] = [this.clientWidth, this.clientHeight].map((side) =>
      Math.round(side * ratio),
    );
    const surface = [width, height, this.scale, color("ink"), document.fonts.status].join();
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    // Stretched by even a fraction of a pixel, to fill its panel exactly, the canvas would blur.
    canvas.style.width = `${width / ratio}px`;
    canvas.style.height = `${height / ratio}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(ratio * this.scale, ratio * this.scale);
    return new Pen(context, color, surface);
  }

  /**
   * @param {Figure} figure
   * @param {boolean} isFocused
   */
  #describe({ description, keys }, isFocused) {
    const { canvas } = this;
    canvas.setAttribute("role", keys ? "application" : "img");
    canvas.setAttribute("aria-label", keys ? `${description} ${keys}` : description);
    if (keys) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    const { buttons = [], focusTip } = this.#handlers;
    const spoken = isFocused && focusTip && [focusTip.title, ...(focusTip.lines ?? [])].join(". ");
    const button = (/** @type {typeof buttons[0]} */ { key, text, label }) =>
      html`<button aria-label=${label} title=${label} @click=${() => this.#press(key)}>${text}</button>`;
    render(
      html`<div class="keys row">${buttons.map(button)}</div>
        <span class="unseen" aria-live="polite">${spoken || nothing}</span>`,
      this,
    );
  }
}

customElements.define("tree-lab-figure", FigureElement);
