// Paints the points. It writes pixels itself, because a canvas takes many times
// as long to fill 100,000 circles.

import { clamp } from "report/camera.js";

/** @import { Camera } from "report/camera.js" */
/** @import { Coloring } from "report/data.js" */

/**
 * @typedef {object} Dots
 * @property {Int32Array} order The points, from the bottom to the top.
 * @property {Int32Array} colors Each point's color, as 0xRRGGBB.
 * @property {number} faded How many of the first in `order` are grayed out.
 */

const FADED = 0xe2e5e9;

/**
 * @param {Coloring} coloring
 * @param {Int32Array} classes
 * @param {((point: number) => boolean) | null} stands Which points stand out.
 * @returns {Dots}
 */
export function arrangeDots(coloring, classes, stands) {
  const palette = coloring.colors.map((color) => parseInt(color.slice(1), 16));
  const colors = new Int32Array(classes.length);
  /** @type {number[][]} */
  const layers = Array.from({ length: palette.length + 1 }, () => []);
  // Steps of a prime visit each point once, in a mixed order. In data that are
  // sorted by group, one group would otherwise hide the rest.
  const step = classes.length % 7919 === 0 ? 7907 : 7919;
  for (let i = 0; i < classes.length; i++) {
    const point = (i * step) % classes.length;
    const faded = stands !== null && !stands(point);
    colors[point] = faded ? FADED : palette[classes[point]];
    layers[faded ? 0 : 1 + (coloring.ordered ? classes[point] : 0)].push(point);
  }
  const order = new Int32Array(classes.length);
  let filled = 0;
  for (const layer of layers) {
    order.set(layer, filled);
    filled += layer.length;
  }
  return { order, colors, faded: layers[0].length };
}

/**
 * The pixels of a disk with a soft edge.
 * @param {number} radius
 * @param {number} width The image's width.
 * @returns {Int32Array} Pairs: an offset in bytes, and an opacity of 256.
 */
function disk(radius, width) {
  const pixels = [];
  const extent = Math.ceil(radius);
  for (let y = -extent; y <= extent; y++) {
    for (let x = -extent; x <= extent; x++) {
      const cover = clamp(radius + 0.5 - Math.hypot(x, y), 0, 1);
      if (cover > 0.1) pixels.push(4 * (y * width + x), 256 * cover);
    }
  }
  return Int32Array.from(pixels);
}

/**
 * In CSS pixels. Dots grow as fewer of them share the frame.
 * @param {Camera} camera
 * @param {number} count
 */
function dotRadius(camera, count) {
  const room = Math.sqrt((camera.width * camera.height * camera.zoom) / count);
  return clamp(0.19 * room, 0.9, 4.5);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Dots} dots
 */
export function paintDots(context, camera, { order, colors, faded }) {
  const ratio = context.canvas.width / camera.width;
  const small = ratio * dotRadius(camera, order.length);
  // A few points that stand out must be easy to see.
  const few = dotRadius(camera, 4 * (order.length - faded));
  const large = faded > 0 ? Math.max(small, ratio * few) : small;

  // A border that is never shown spares the inner loop a test for the edges.
  const extent = Math.ceil(large);
  const border = 2 * extent;
  const width = context.canvas.width + 2 * border;
  const height = context.canvas.height + 2 * border;
  const bytes = new Uint8Array(4 * width * height).fill(255);

  const { scale, left, top } = camera.transform();
  const { x: xs, y: ys } = camera.layout;
  const [smallDisk, largeDisk] = [disk(small, width), disk(large, width)];
  for (let i = 0; i < order.length; i++) {
    const point = order[i];
    const x = Math.floor(ratio * (left + scale * xs[point])) + border;
    const y = Math.floor(ratio * (top + scale * ys[point])) + border;
    if (x < extent || x >= width - extent) continue;
    if (y < extent || y >= height - extent) continue;
    const pixels = i < faded ? smallDisk : largeDisk;
    stamp(bytes, 4 * (y * width + x), pixels, colors[point]);
  }
  const image = new ImageData(new Uint8ClampedArray(bytes.buffer), width);
  context.putImageData(image, -border, -border);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} center An offset into `bytes`.
 * @param {Int32Array} pixels From `disk()`.
 * @param {number} color
 */
function stamp(bytes, center, pixels, color) {
  const red = color >> 16;
  const green = (color >> 8) & 255;
  const blue = color & 255;
  for (let i = 0; i < pixels.length; i += 2) {
    const at = center + pixels[i];
    const opacity = pixels[i + 1];
    bytes[at] += ((red - bytes[at]) * opacity) >> 8;
    bytes[at + 1] += ((green - bytes[at + 1]) * opacity) >> 8;
    bytes[at + 2] += ((blue - bytes[at + 2]) * opacity) >> 8;
  }
}
