// What the reader has chosen to see, and the parts of the page that follow it.

import { groupOf } from "report/data.js";
import { all, byId } from "report/dom.js";
import { arrangeDots } from "report/dots.js";
import { MapView } from "report/map.js";
import { describePoint, findNeighborhood, summarizePoint } from "report/neighborhood.js";

/** @import { Report } from "report/data.js" */

/**
 * @typedef {object} Spotlight Points that stand out, and why.
 * @property {string} text
 * @property {Record<string, number[]>} classes A point must be in one of the
 *   classes of each coloring that is listed.
 */

export class Explorer {
  #report;
  #embedding;
  #coloring;
  /** @type {Spotlight | null} */
  #spotlight = null;
  /** @type {number | null} */
  #point = null;

  /** @param {Report} report */
  constructor(report) {
    this.#report = report;
    this.#embedding = report.embeddings[0];
    this.#coloring = Object.keys(report.colorings)[0];
    this.map = new MapView(
      (point) => this.showPoint(point),
      (point) => summarizePoint(report, this.#embedding, point),
    );
    this.showEmbedding(0);
  }

  /** @param {number} index */
  showEmbedding(index) {
    this.#embedding = this.#report.embeddings[index];
    for (const part of all("[data-of]")) {
      part.classList.toggle("other", part.dataset.of !== `${index}`);
    }
    byId(`embedding-${index}`, HTMLInputElement).checked = true;
    document.body.classList.toggle("no-layout", !this.#embedding.layout);
    // A finding is true of one embedding only.
    this.spotlight(null);
    this.showPoint(this.#point);
  }

  /** @param {string} coloring */
  colorBy(coloring) {
    this.#coloring = coloring;
    this.#showDots();
  }

  /** @param {Spotlight | null} spotlight */
  spotlight(spotlight) {
    this.#spotlight = spotlight;
    byId("spotlight", HTMLElement).hidden = spotlight === null;
    byId("spotlight-text", HTMLElement).textContent = spotlight?.text ?? "";
    this.#showDots();
  }

  /** @param {number | null} point */
  showPoint(point) {
    this.#point = point;
    const [report, embedding] = [this.#report, this.#embedding];
    const found = point === null ? null : findNeighborhood(report, embedding, point);
    const account = found ? describePoint(report, embedding, found) : [];
    byId("point", HTMLElement).hidden = found === null;
    byId("point-text", HTMLElement).replaceChildren(...account);
    this.map.mark(found);
  }

  /** @returns {((point: number) => boolean) | null} */
  #standsOut() {
    if (!this.#spotlight) return null;
    const tests = Object.entries(this.#spotlight.classes).map(([coloring, wanted]) => ({
      of: this.#embedding.classes[coloring],
      wanted,
    }));
    return (point) => tests.every(({ of, wanted }) => wanted.includes(of[point]));
  }

  #showDots() {
    const { layout, classes } = this.#embedding;
    const coloring = this.#report.colorings[this.#coloring];
    const lit = this.#spotlight?.classes ?? {};
    const labels = Array.from(layout?.anchors ?? [], (point) => ({
      point,
      text: groupOf(this.#report, point) ?? "",
      lit: lit.group?.includes(classes.group[point]) ?? false,
    }));
    // Where names collide, those of the groups in question win.
    labels.sort((a, b) => Number(b.lit) - Number(a.lit));
    const dots = arrangeDots(coloring, classes[this.#coloring], this.#standsOut());
    this.map.show(layout, dots, labels);

    byId("coloring", HTMLSelectElement).value = this.#coloring;
    for (const legend of all("[data-legend]")) {
      const name = legend.dataset.legend ?? "";
      legend.hidden = name !== this.#coloring;
      all("button", legend).forEach((button, index) => {
        const pressed = lit[name]?.includes(index) ?? false;
        button.setAttribute("aria-pressed", `${pressed}`);
      });
    }
  }
}
