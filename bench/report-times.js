// Prints the seconds that a report takes to open and to answer a click:
//   node bench/report-times.js <report.html>

import { drawn, launchBrowser, openReport } from "../tools/browser.js";

/** The milliseconds from the release of the button to the next frame's end. */
async function timeClick(page, click) {
  await page.evaluate(() => {
    globalThis.answered = new Promise((done) => {
      // The page asks for its frame while the event is handled, so asking at the
      // end of the click comes after it.
      const wait = ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
      addEventListener("click", wait, { once: true });
    });
  });
  await click();
  return page.evaluate(() => globalThis.answered);
}

/** Clicks on a grid over the map, and times those clicks that hit a point. */
async function timePoints(page) {
  await page.locator("#frame").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#frame").boundingBox();
  const times = [];
  for (const across of [0.3, 0.4, 0.5, 0.6, 0.7]) {
    for (const down of [0.3, 0.5, 0.7]) {
      const time = await timeClick(page, () =>
        page.mouse.click(x + across * width, y + down * height),
      );
      if (await page.isVisible("#point")) times.push(time);
    }
  }
  if (times.length === 0) throw new Error("No click hit a point.");
  return times;
}

/** Picking out a group repaints every point, as a finding does. */
async function timeGroups(page) {
  const times = [];
  const groups = await page.locator("#groups [data-of='0'] [data-show]").all();
  for (const group of groups.slice(0, 10)) {
    times.push(await timeClick(page, () => group.click()));
    await drawn(page);
  }
  return times;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const browser = await launchBrowser();
try {
  const { page, problems } = await openReport(browser, process.argv[2]);
  // A page's clock starts when it is asked for.
  const open = await page.evaluate(() => performance.now());
  const point = median(await timePoints(page));
  const group = median(await timeGroups(page));
  if (problems.length > 0) throw new Error(problems.join("\n"));
  console.log([open, point, group].map((time) => time / 1000).join("\n"));
} finally {
  await browser.close();
}
