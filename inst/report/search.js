// Finds points by name.

import { nameOf } from "report/data.js";
import { byId, element, pointButton } from "report/dom.js";

/** @import { Report } from "report/data.js" */

const MOST_MATCHES = 6;

/**
 * The points whose names contain some text. Whole names come first.
 * @param {Report} report
 * @param {string[]} lowered All names, in lower case.
 * @param {string} text
 */
function findPoints(report, lowered, text) {
  const sought = text.toLowerCase();
  /** @type {number[][]} */
  const [exact, whole, partial] = [[], [], []];
  lowered.forEach((name, point) => {
    if (!name.includes(sought)) return;
    if (nameOf(report, point) === text) exact.push(point);
    else if (name === sought || name === `point ${sought}`) whole.push(point);
    else partial.push(point);
  });
  return exact.concat(whole, partial);
}

/**
 * @param {Report} report
 * @param {(point: number) => void} onFound
 */
export function setUpSearch(report, onFound) {
  const box = byId("search", HTMLInputElement);
  const results = byId("matches", HTMLElement);
  /** @type {string[] | undefined} */
  let lowered;

  function search() {
    const text = box.value.trim();
    results.replaceChildren();
    if (text === "") return [];
    lowered ??= Array.from(report.rows, (_, point) => nameOf(report, point).toLowerCase());
    const points = findPoints(report, lowered, text);
    for (const point of points.slice(0, MOST_MATCHES)) {
      results.append(element("li", {}, pointButton(point, nameOf(report, point))));
    }
    const more = points.length - MOST_MATCHES;
    if (points.length === 0) {
      results.append(element("li", {}, "No point shown has such a name."));
    } else if (more > 0) {
      const note = `and ${more.toLocaleString("en-US")} more`;
      results.append(element("li", {}, note));
    }
    return points;
  }

  box.addEventListener("input", search);
  box.addEventListener("keydown", (event) => {
    // Enter also ends the composing of a Chinese or Japanese word.
    if (event.isComposing) return;
    if (event.key === "Escape") results.replaceChildren();
    if (event.key !== "Enter") return;
    const [first] = search();
    if (first === undefined) return;
    results.replaceChildren();
    onFound(first);
  });
  document.addEventListener("click", ({ target }) => {
    if (target !== box) results.replaceChildren();
  });
}
