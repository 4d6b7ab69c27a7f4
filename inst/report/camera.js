// Which part of a map is in view.

/** @import { Layout } from "report/data.js" */

const MARGIN = 24;
const MOST_ZOOM = 5000;

/** Turns a layout's places into the CSS pixels of a frame. */
export class Camera {
  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    this.width = 1;
    this.height = 1;
    this.zoom = 1;
    this.centerX = layout.width / 2;
    this.centerY = layout.height / 2;
  }

  reset() {
    this.zoom = 1;
    this.centerX = this.layout.width / 2;
    this.centerY = this.layout.height / 2;
  }

  /**
   * The pixels per unit at which a box just fits the frame.
   * @param {number} width
   * @param {number} height
   */
  scaleToFit(width, height) {
    return Math.min(
      Math.max(this.width - 2 * MARGIN, 1) / Math.max(width, 1e-6),
      Math.max(this.height - 2 * MARGIN, 1) / Math.max(height, 1e-6),
    );
  }

  /** A place (x, y) is at pixel (left + scale x, top + scale y). */
  transform() {
    const { width, height } = this.layout;
    const scale = this.zoom * this.scaleToFit(width, height);
    return {
      scale,
      left: this.width / 2 - scale * this.centerX,
      top: this.height / 2 - scale * this.centerY,
    };
  }

  /**
   * @param {number} point
   * @returns {[number, number]}
   */
  pixelOf(point) {
    const { scale, left, top } = this.transform();
    const { x, y } = this.layout;
    return [left + scale * x[point], top + scale * y[point]];
  }

  /**
   * Moves the map by some pixels, but never out of sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { scale } = this.transform();
    this.centerX = clamp(this.centerX - right / scale, 0, this.layout.width);
    this.centerY = clamp(this.centerY - down / scale, 0, this.layout.height);
  }

  /**
   * Zooms about a pixel, which stays where it is.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MOST_ZOOM);
    const shift = 1 - this.zoom / before;
    this.pan(shift * (x - this.width / 2), shift * (y - this.height / 2));
    if (this.zoom === 1) this.reset();
  }

  /**
   * Shows some points, with room around them.
   * @param {number[]} points
   */
  frame(points) {
    const xs = points.map((point) => this.layout.x[point]);
    const ys = points.map((point) => this.layout.y[point]);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const whole = this.scaleToFit(this.layout.width, this.layout.height);
    const close = this.scaleToFit(right - left, bottom - top);
    this.zoom = clamp((0.7 * close) / whole, 1, MOST_ZOOM);
    this.centerX = (left + right) / 2;
    this.centerY = (top + bottom) / 2;
    if (this.zoom === 1) this.reset();
  }

  /**
   * The point nearest to a pixel.
   * @param {number} x
   * @param {number} y
   * @param {number} within The greatest distance, in pixels.
   * @returns {number | null}
   */
  pointAt(x, y, within) {
    const { scale, left, top } = this.transform();
    const { x: xs, y: ys } = this.layout;
    let nearest = null;
    let least = within ** 2;
    for (let point = 0; point < xs.length; point++) {
      const dx = left + scale * xs[point] - x;
      const dy = top + scale * ys[point] - y;
      if (dx * dx + dy * dy < least) {
        least = dx * dx + dy * dy;
        nearest = point;
      }
    }
    return nearest;
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
