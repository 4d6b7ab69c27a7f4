// Takes a screenshot of a report, from its verdict to its map, on which the
// first point of its table is chosen:
//   node tools/report-picture.js <report.html> <picture.png>

import { drawn, launchBrowser, openReport } from "./browser.js";

const [report, picture] = process.argv.slice(2);
const browser = await launchBrowser();
try {
  const viewport = { width: 1100, height: 640 };
  const { page, problems } = await openReport(browser, report, { viewport });
  await page.locator("#points [data-point]").first().click();
  await page.click("#zoom-reset");
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await drawn(page);
  const { y, height } = await page.locator("#viewer").boundingBox();
  const clip = { x: 0, y: 0, width: viewport.width, height: y + height + 16 };
  await page.screenshot({ path: picture, fullPage: true, clip });
  if (problems.length > 0) throw new Error(problems.join("\n"));
} finally {
  await browser.close();
}
