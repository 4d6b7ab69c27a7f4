// Opens reports in the Chromium on the PATH, for tests, benchmarks and pictures.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function launchBrowser() {
  const path = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  });
  return chromium.launch({
    executablePath: path.trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Opens a report in a new window, and waits until it is drawn.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} [options]
 * @returns The page, and a growing list of its errors and network requests.
 */
export async function openReport(browser, file, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1100, height: 800 },
    offline: true,
    ...options,
  });
  const url = pathToFileURL(file).href;
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(message.text());
  });
  page.on("request", (request) => {
    if (request.url() !== url && !/^(data|blob):/.test(request.url())) {
      problems.push(`Requested ${request.url()}`);
    }
  });
  await page.goto(url);
  if (options.javaScriptEnabled !== false) {
    await page.waitForSelector("body.live").catch((error) => {
      throw new Error(`The script did not start: ${problems}`, { cause: error });
    });
    await drawn(page);
  }
  return { page, problems };
}

/**
 * Waits until the next frame is on the screen.
 * @param {import("playwright-core").Page} page
 */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}
