// Connects the page's controls to the explorer. Until that has succeeded, the
// page shows its text and still pictures.

import { readReport } from "report/data.js";
import { all, byId, onClick } from "report/dom.js";
import { downloadScores } from "report/download.js";
import { Explorer } from "report/explorer.js";
import { setUpSearch } from "report/search.js";
import { setUpTables } from "report/tables.js";

const report = await readReport(byId("data", HTMLScriptElement).text);
const explorer = new Explorer(report);

/** Brings the map into sight, and the keyboard's focus with it. */
function goToMap() {
  byId("viewer", HTMLElement).scrollIntoView({ block: "nearest" });
  byId("frame", HTMLElement).focus({ preventScroll: true });
}

/** @param {number} point */
function visitPoint(point) {
  explorer.spotlight(null);
  explorer.showPoint(point);
  explorer.map.zoomToMarks();
}

onClick("[data-point]", ({ dataset }) => {
  visitPoint(Number(dataset.point));
  goToMap();
});

// A finding or a group's name says in `data-show` what stands out for it.
onClick("[data-show]", (button) => {
  const { embedding, coloring, classes } = JSON.parse(button.dataset.show ?? "");
  explorer.showPoint(null);
  explorer.showEmbedding(embedding);
  explorer.colorBy(coloring);
  explorer.spotlight({ text: button.title || button.textContent, classes });
  explorer.map.reset();
  goToMap();
});

for (const legend of all("[data-legend]")) {
  const coloring = legend.dataset.legend ?? "";
  all("button", legend).forEach((button, index) => {
    button.addEventListener("click", () => {
      const text = `${legend.dataset.title}: ${button.textContent.trim()}`;
      const again = button.getAttribute("aria-pressed") === "true";
      explorer.showPoint(null);
      explorer.spotlight(again ? null : { text, classes: { [coloring]: [index] } });
    });
  });
}

all("[name=embedding]").forEach((radio, index) => {
  radio.addEventListener("change", () => explorer.showEmbedding(index));
});
const coloring = byId("coloring", HTMLSelectElement);
coloring.addEventListener("change", () => explorer.colorBy(coloring.value));

onClick("#zoom-in", () => explorer.map.zoom(2));
onClick("#zoom-out", () => explorer.map.zoom(1 / 2));
onClick("#zoom-reset", () => explorer.map.reset());
onClick("#zoom-point", () => explorer.map.zoomToMarks());
onClick("#clear-point", () => {
  explorer.showPoint(null);
  goToMap();
});
onClick("#clear-spotlight", () => {
  explorer.spotlight(null);
  goToMap();
});
onClick("#download", () => downloadScores(report));
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  explorer.showPoint(null);
  explorer.spotlight(null);
});

setUpSearch(report, visitPoint);
setUpTables();
for (const button of all("button:disabled")) button.removeAttribute("disabled");
document.body.classList.add("live");
