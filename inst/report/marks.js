// Draws what lies over the points: the groups' names, and one point's
// neighbors. A click changes only these, so it need not repaint the points.

import { clamp } from "report/camera.js";

/** @import { Camera } from "report/camera.js" */
/** @import { Neighborhood } from "report/neighborhood.js" */

/**
 * @typedef {object} Label
 * @property {number} point
 * @property {string} text
 * @property {boolean} lit Does its group stand out? Then the name goes above the
 *   point, so that it cannot hide a small group.
 */

const INK = "#1c2430";
const MOST_LABELS = 80;
const LONGEST_LABEL = 24;

// Shapes tell the kinds apart without color. report.css has the same in its key.
const COLORS = { kept: "#0072b2", lost: "#d55e00", chosen: "#f0e442" };

/**
 * Writes labels in their order, leaving out any that would cover another.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Label[]} labels
 */
export function drawLabels(context, camera, labels) {
  /** @type {{ x: number, y: number, half: number }[]} */
  const drawn = [];
  context.font = `600 13px ${getComputedStyle(context.canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = 4;
  context.strokeStyle = "white";
  context.fillStyle = INK;
  for (const label of labels) {
    const [left, top] = camera.pixelOf(label.point);
    if (left < 0 || left > camera.width) continue;
    if (top < 0 || top > camera.height) continue;
    const y = label.lit ? top - 16 : top;
    const text = shorten(label.text);
    const half = context.measureText(text).width / 2 + 3;
    const x = clamp(left, half, camera.width - half);
    const covers = drawn.some(
      (old) => Math.abs(old.x - x) < old.half + half && Math.abs(old.y - y) < 15,
    );
    if (covers) continue;
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
    if (drawn.push({ x, y, half }) === MOST_LABELS) return;
  }
}

/**
 * Cuts out the middle, since long names often differ only at their ends.
 * @param {string} text
 */
function shorten(text) {
  const letters = Array.from(text);
  if (letters.length <= LONGEST_LABEL) return text;
  return [...letters.slice(0, 12), "…", ...letters.slice(-11)].join("");
}

/**
 * Pales the points, so that marks stand out against them.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
export function drawVeil(context, camera) {
  context.fillStyle = "rgb(255 255 255 / 68%)";
  context.fillRect(0, 0, camera.width, camera.height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Neighborhood} neighborhood
 */
export function drawNeighborhood(context, camera, neighborhood) {
  const center = camera.pixelOf(neighborhood.point);
  context.lineWidth = 1;
  for (const kind of /** @type {const} */ (["lost", "kept"])) {
    context.strokeStyle = `${COLORS[kind]}99`;
    context.beginPath();
    for (const point of neighborhood[kind]) {
      context.moveTo(...center);
      context.lineTo(...camera.pixelOf(point));
    }
    context.stroke();
  }

  // False neighbors often lie right under the point, so their squares are open
  // and larger than its mark.
  context.strokeStyle = INK;
  for (const point of neighborhood.false) {
    const [x, y] = camera.pixelOf(point);
    context.strokeRect(x - 7, y - 7, 14, 14);
  }

  context.strokeStyle = "white";
  for (const point of neighborhood.lost) {
    const [x, y] = camera.pixelOf(point);
    const triangle = new Path2D(`M${x} ${y - 7}l6.5 12h-13z`);
    fillShape(context, triangle, COLORS.lost);
  }
  for (const point of neighborhood.kept) {
    fillShape(context, circle(camera.pixelOf(point), 5.5), COLORS.kept);
  }

  context.strokeStyle = INK;
  context.lineWidth = 2;
  fillShape(context, circle(center, 6), COLORS.chosen);
}

/**
 * @param {[number, number]} center
 * @param {number} radius
 */
function circle(center, radius) {
  const path = new Path2D();
  path.arc(...center, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} shape
 * @param {string} color
 */
function fillShape(context, shape, color) {
  context.fillStyle = color;
  context.fill(shape);
  context.stroke(shape);
}
