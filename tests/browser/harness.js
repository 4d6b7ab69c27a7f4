// What the browser tests share. tests/testthat/test-report-browser.R writes the
// reports and the expected values, and runs the tests: make test FILTER=report

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawn, launchBrowser, openReport } from "../../tools/browser.js";

const folder = process.env.EMBEDQC_REPORTS;
export const expected = JSON.parse(readFileSync(join(folder, "expected.json")));

/**
 * Runs tests in one browser. Each gets a fresh page, and fails on any error in
 * its console and on any request.
 */
export function inBrowser(title, define) {
  test(title, async (suite) => {
    const browser = await launchBrowser();
    const cases = [];
    define((name, report, run, options) => cases.push({ name, report, run, options }));
    try {
      for (const { name, report, run, options } of cases) {
        await suite.test(name, async () => {
          const file = join(folder, `${report}.html`);
          const { page, problems } = await openReport(browser, file, options);
          page.setDefaultTimeout(15_000);
          await run(page);
          await page.close();
          assert.deepEqual(problems, []);
        });
      }
    } finally {
      await browser.close();
    }
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export async function find(page, name) {
  await page.fill("#search", name);
  await page.press("#search", "Enter");
}

/** The number of a canvas's pixels in a color, and their box in the window. */
export async function pixels(page, canvas, color) {
  await drawn(page);
  return page.locator(canvas).evaluate((node, hex) => {
    const { width, height } = node;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(node, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const wanted = parseInt(hex.slice(1), 16);
    const origin = node.getBoundingClientRect();
    const [xs, ys] = [[], []];
    for (let i = 0; i < data.length; i += 4) {
      const found = (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
      if (found !== wanted || data[i + 3] < 255) continue;
      xs.push(origin.x + ((i / 4) % width));
      ys.push(origin.y + Math.floor(i / 4 / width));
    }
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    return {
      count: xs.length,
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      width: right - left,
    };
  }, color);
}

/** Is a mark of this color within three pixels of a place in the window? */
export async function hasColorNear(page, color, place) {
  await drawn(page);
  return page.locator("#marks").evaluate(
    (node, [hex, x, y]) => {
      const { left, top } = node.getBoundingClientRect();
      const copy = new OffscreenCanvas(7, 7).getContext("2d");
      copy.drawImage(node, Math.round(3 + left - x), Math.round(3 + top - y));
      const { data } = copy.getImageData(0, 0, 7, 7);
      const wanted = parseInt(hex.slice(1), 16);
      return data.some(
        (red, i) => i % 4 === 0 && ((red << 16) | (data[i + 1] << 8) | data[i + 2]) === wanted,
      );
    },
    [color, ...place],
  );
}

/** The pixels of the map that have the color of an entry in the legend. */
export async function pixelsOf(page, label) {
  const swatch = page
    .locator("[data-legend]:not([hidden])")
    .getByRole("button", { name: label, exact: true })
    .locator(".key");
  const [color] = (await swatch.getAttribute("style")).match(/#\w+/);
  return pixels(page, "#dots", color);
}

/** Where a point of the map "Faulty" is drawn while the whole map is in view. */
export async function placeOf(page, point) {
  await page.locator("#frame").scrollIntoViewIfNeeded();
  const box = await page.locator("#frame").boundingBox();
  const [x, y] = [0, 1].map((axis) => {
    const values = expected.map.map((place) => place[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { offset: values[point] - (least + most) / 2, span: most - least };
  });
  const scale = Math.min((box.width - 48) / x.span, (box.height - 48) / y.span);
  return [box.x + box.width / 2 + scale * x.offset, box.y + box.height / 2 - scale * y.offset];
}

/** A point's neighbors in the map "Faulty", from R's full distances. */
export function trueNeighborhood(point) {
  const [inData, onMap] = [expected.inData[point], expected.onMap[point]];
  return {
    kept: inData.filter((name) => onMap.includes(name)).sort(),
    lost: inData.filter((name) => !onMap.includes(name)).sort(),
    false: onMap.filter((name) => !inData.includes(name)).sort(),
  };
}

export function assertNear(actual, wanted, tolerance) {
  assert.ok(Math.abs(actual - wanted) <= tolerance, `${actual} is not ${wanted}`);
}
