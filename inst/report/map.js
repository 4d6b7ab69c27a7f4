// The map: two canvases, a camera for each embedding, and a tooltip.

import { Camera, clamp } from "report/camera.js";
import { byId } from "report/dom.js";
import { paintDots } from "report/dots.js";
import { listenForGestures } from "report/gestures.js";
import { drawLabels, drawNeighborhood, drawVeil } from "report/marks.js";

/** @import { Layout } from "report/data.js" */
/** @import { Dots } from "report/dots.js" */
/** @import { Label } from "report/marks.js" */
/** @import { Neighborhood } from "report/neighborhood.js" */

export class MapView {
  #frame = byId("frame", HTMLElement);
  #tooltip = byId("tooltip", HTMLElement);
  /** @type {Map<Layout, Camera>} */
  #cameras = new Map();
  /** @type {{ camera: Camera, dots: Dots, labels: Label[] } | null} */
  #scene = null;
  /** @type {Neighborhood | null} */
  #neighborhood = null;
  #dotsAreStale = false;
  #request = 0;

  /**
   * @param {(point: number | null) => void} onChoose
   * @param {(point: number) => string} describe Gives a tooltip's text.
   */
  constructor(onChoose, describe) {
    listenForGestures(this.#frame, {
      pan: (right, down) => this.#move((camera) => camera.pan(right, down)),
      zoom: (factor, x, y) => this.zoom(factor, x, y),
      isZoomed: () => (this.#scene?.camera.zoom ?? 1) > 1,
      reset: () => this.reset(),
      choose: (x, y, within) => onChoose(this.#pointAt(x, y, within)),
      hover: (x, y) => {
        const point = this.#pointAt(x, y, 12);
        if (point === null) this.#tooltip.hidden = true;
        else this.#showTooltip(describe(point), x, y);
      },
      leave: () => (this.#tooltip.hidden = true),
    });
    new ResizeObserver(() => this.#redraw(true)).observe(this.#frame);
  }

  /**
   * @param {Layout | null} layout
   * @param {Dots} dots
   * @param {Label[]} labels
   */
  show(layout, dots, labels) {
    this.#scene = null;
    if (layout) {
      const camera = this.#cameras.get(layout) ?? new Camera(layout);
      this.#cameras.set(layout, camera);
      this.#scene = { camera, dots, labels };
    }
    this.#redraw(true);
  }

  /** @param {Neighborhood | null} neighborhood */
  mark(neighborhood) {
    this.#neighborhood = neighborhood;
    this.#redraw(false);
  }

  /**
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoom(factor, x, y) {
    this.#move((camera) => camera.zoomBy(factor, x, y));
  }

  reset() {
    this.#move((camera) => camera.reset());
  }

  zoomToMarks() {
    if (!this.#neighborhood) return;
    const { point, kept, lost, false: strangers } = this.#neighborhood;
    this.#move((camera) => camera.frame([point, ...kept, ...lost, ...strangers]));
  }

  /** @param {(camera: Camera) => void} change */
  #move(change) {
    if (!this.#scene) return;
    this.#measure(this.#scene.camera);
    change(this.#scene.camera);
    this.#tooltip.hidden = true;
    this.#redraw(true);
  }

  /** @param {Camera} camera */
  #measure(camera) {
    camera.width = this.#frame.clientWidth;
    camera.height = this.#frame.clientHeight;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} within
   */
  #pointAt(x, y, within) {
    return this.#scene?.camera.pointAt(x, y, within) ?? null;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  #showTooltip(text, x, y) {
    const tooltip = this.#tooltip;
    tooltip.textContent = text;
    tooltip.hidden = false;
    const left = clamp(x + 14, 0, this.#frame.clientWidth - tooltip.offsetWidth);
    const above = y - tooltip.offsetHeight - 10;
    tooltip.style.translate = `${left}px ${above > 0 ? above : y + 20}px`;
  }

  /**
   * Draws once before the next frame, however many changes come first.
   * @param {boolean} dotsToo
   */
  #redraw(dotsToo) {
    this.#dotsAreStale ||= dotsToo;
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    if (!this.#scene || this.#frame.clientWidth === 0) return;
    const { camera, dots, labels } = this.#scene;
    this.#measure(camera);
    this.#frame.classList.toggle("zoomed", camera.zoom > 1);
    if (this.#dotsAreStale) paintDots(blank("dots", camera), camera, dots);
    this.#dotsAreStale = false;

    const marks = blank("marks", camera);
    if (this.#neighborhood) drawVeil(marks, camera);
    drawLabels(marks, camera, labels);
    if (this.#neighborhood) drawNeighborhood(marks, camera, this.#neighborhood);
  }
}

/**
 * Clears a canvas, and fits it to the frame and the screen's resolution.
 * @param {string} id
 * @param {Camera} camera
 */
function blank(id, camera) {
  const canvas = byId(id, HTMLCanvasElement);
  const ratio = Math.min(devicePixelRatio, 2);
  canvas.width = Math.round(ratio * camera.width);
  canvas.height = Math.round(ratio * camera.height);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.scale(ratio, ratio);
  return context;
}
