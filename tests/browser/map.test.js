import assert from "node:assert/strict";
import { drawn } from "../../tools/browser.js";
import {
  assertInSight,
  assertNear,
  download,
  drag,
  expected,
  find,
  hasColorNear,
  it,
  MARKS,
  PHONE,
  pixels,
  pixelsOf,
  placeOf,
  placesOf,
  showMap,
  texts,
  touch,
  trueNeighborhood,
} from "./harness.js";

const scrolled = (page) => page.waitForFunction(() => scrollY > 20);

async function assertNeighborhood(page, point) {
  assert.equal(await page.textContent("#point h3"), expected.names[point]);
  for (const [kind, names] of Object.entries(trueNeighborhood(point))) {
    const part = `#point [data-kind=${kind}]`;
    assert.equal(await page.textContent(`${part} b`), `${names.length} ${kind}`);
    assert.deepEqual(await texts(page, `${part} li`), names);
  }
}

it("each map has the true neighbors of its own reference", "mixed", async (page) => {
  const trueOnes = async () =>
    (await texts(page, "#point :is([data-kind=kept], [data-kind=lost]) li")).sort();
  await find(page, expected.names[6]);
  assert.deepEqual(await trueOnes(), expected.inData[6].toSorted());
  await showMap(page, "far");
  assert.deepEqual(await trueOnes(), expected.inOther[6].toSorted());
  assert.match(await page.innerText("#point"), /in its batch/);
});

it("a click explains a point, and what is on top is picked", "example", async (page) => {
  await showMap(page, "Faulty");
  await page.check("#tool-point");
  const place = await placeOf(page, "Faulty", 60);
  await page.mouse.move(...place);
  assert.match(await page.innerText("#tooltip"), /^cell-061\nRow 61, group B/);
  await page.mouse.click(...place);
  await assertNeighborhood(page, 60);
  assertNear((await pixels(page, "#marks", MARKS.chosen)).x, place[0], 2);
  assert.match(await page.innerText("[data-kind=lost] small"), /^\d+ in group B$/);
  assert.match(await page.innerText("[data-kind=false] small"), /^\d+ in group D/);

  const { lost } = trueNeighborhood(60);
  for (const name of lost) {
    const [x, y] = await placeOf(page, "Faulty", expected.names.indexOf(name));
    assert.ok(await hasColorNear(page, "#marks", MARKS.lost, [x, y]), name);
    await page.mouse.move(x + 2, y + 3);
    assert.ok(lost.includes((await page.innerText("#tooltip")).split("\n")[0]), name);
  }

  // The legend matches the map, and a click on it leaves the point selected.
  const opacities = () =>
    page
      .locator("#dots, #legend .key")
      .evaluateAll((nodes) => [...new Set(nodes.map((node) => getComputedStyle(node).opacity))]);
  assert.deepEqual(await opacities(), ["0.4"]);
  await page.selectOption("#coloring", "reach");
  assert.deepEqual(await opacities(), ["1"]);
  await page.locator("#legend button").first().click();
  await assertNeighborhood(page, 60);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".panel:visible").count(), 0);
  assert.equal((await pixels(page, "#marks", MARKS.lost)).count, 0);

  await page.locator("#groups").getByRole("button", { name: "B", exact: true }).click();
  const [x, y] = await placeOf(page, "Faulty", 61);
  await page.mouse.move(x - 4, y + 4);
  assert.match(await page.innerText("#tooltip"), /^cell-062/);
});

it("the wheel scrolls the page, and with Ctrl zooms the map", "sound", async (page) => {
  const start = await pixelsOf(page, "C");
  await page.mouse.move(start.x, start.y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -231);
  await page.keyboard.up("Control");
  await page.waitForSelector("#frame.zoomed");
  const zoomed = await pixelsOf(page, "C");
  assertNear(zoomed.width / start.width, 2, 0.2);
  assertNear(zoomed.x, start.x, 3);

  await drag(page, [
    [start.x, start.y],
    [start.x - 50, start.y + 30],
  ]);
  const moved = await pixelsOf(page, "C");
  assertNear(moved.x - zoomed.x, -50, 1);
  assertNear(moved.y - zoomed.y, 30, 1);
  assert.equal(await page.locator(".panel:visible").count(), 0);
  await page.mouse.wheel(0, 40);
  await scrolled(page);
  assert.equal((await pixelsOf(page, "C")).width, moved.width);

  await page.click("#zoom-reset");
  assert.equal((await pixelsOf(page, "C")).width, start.width);
  await page.click("#zoom-in");
  await page.waitForSelector("#frame.zoomed");
  await page.click("#zoom-out");
  assert.equal((await pixelsOf(page, "C")).width, start.width);
});

it(
  "two fingers zoom the map, and one scrolls the page",
  "sound",
  async (page) => {
    const [x, y] = [180, 280];
    const pinch = (gap) => [-gap, gap].map((way) => [x, y + way]);
    await touch(page, [20, 40, 60].map(pinch));
    await page.waitForSelector("#frame.zoomed");
    assert.equal(await page.evaluate(() => scrollY), 0);
    await touch(
      page,
      [0, 30, 60, 90].map((up) => [[x, y - up]]),
    );
    await scrolled(page);
  },
  PHONE,
);

it("every coloring has a legend", "example", async (page) => {
  await showMap(page, "Faulty");
  for (const [name, label] of Object.entries({
    island: "5",
    fault: "invented",
    reach: "25% or more",
    Q_NX: "80% or more",
    radius: "sparsest",
    radius_data: "most crowded",
    misplaced: "no",
  })) {
    await page.selectOption("#coloring", name);
    assert.equal(await page.locator("[data-about]:visible").count(), 1);
    assert.ok((await pixelsOf(page, label)).count > 0);
  }
  const [[left], [right]] = await placesOf(page, "Faulty", [60, 63]);
  assertNear((await pixelsOf(page, "yes")).x, (left + right) / 2, 3);
});

it("a feature colors the map, with its verdict", "features", async (page) => {
  await page.getByRole("button", { name: "along" }).click();
  assert.match(await page.innerText("[data-about]:visible"), /^shown/);
  const [low, high] = [await pixelsOf(page, "-5 to 0"), await pixelsOf(page, "20 or more")];
  assert.ok(low.count > 0 && high.x > low.x + 200);
  await page.selectOption("#coloring", { label: "Color: hidden" });
  assert.match(await page.innerText("[data-about]:visible"), /^(blurred|no pattern)/);
});

it("the search is a combobox that tells twins apart", "twins", async (page) => {
  const { keyboard } = page;
  await page.locator("#search").pressSequentially("aaac-1");
  const rows = (await texts(page, "#matches small")).map((text) => Number(text.match(/\d+/)));
  assert.deepEqual(rows, [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10]);
  await keyboard.press("Enter");
  assert.equal(await page.isVisible("#point"), false);
  for (let step = 0; step < 7; step++) await keyboard.press("ArrowDown");
  await keyboard.press("ArrowUp");
  await assertInSight(page, `#${await page.getAttribute("#search", "aria-activedescendant")}`);
  await keyboard.press("Enter");
  assert.match(await page.innerText("#point"), /Row 7, group type 1,/);
  assert.equal(await page.isVisible("#matches"), false);

  for (const key of ["Escape", "Tab"]) {
    await keyboard.press("ArrowDown");
    assert.equal(await page.getAttribute("#search", "aria-expanded"), "true");
    await keyboard.press(key);
    assert.equal(await page.isVisible("#matches"), false);
    assert.ok(await page.isVisible("#point"));
  }
  await page.fill("#search", "13");
  await page.getByRole("option", { name: "Row 131," }).click();
  assert.equal(await page.textContent("#point h3"), "131");
  await find(page, "nobody");
  assert.match(await page.getAttribute("#matches", "data-count"), /No point/);

  const types = ["type 1", "type 2", "type 10", "type 20"];
  assert.deepEqual(await texts(page, "#legend li"), types);
  assert.deepEqual(await texts(page, "#groups tbody th"), types);
  await page.locator("#groups").getByRole("button", { name: "type 10" }).click();
  await download(page, "#download-selection", "type");
});

it(
  "without JavaScript, too, type 2 comes before type 10",
  "twins",
  async (page) => {
    const types = ["type 1", "type 2", "type 10", "type 20"];
    assert.deepEqual(await texts(page, "#groups tbody th"), types);
  },
  { javaScriptEnabled: false },
);

it("the keyboard alone will do", "wrecked", async (page) => {
  const { keyboard } = page;
  const tabTo = async (selector) => {
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      assert.ok(tabs < 12);
      await keyboard.press("Tab");
    }
  };
  await tabTo(".fault");
  await keyboard.press("Enter");
  assert.equal(await page.innerText("#assessed"), await page.textContent(":focus span"));
  await keyboard.press("Escape");
  await tabTo("#frame");
  await keyboard.press("+");
  await keyboard.press("Enter");
  assert.match(await page.innerText("#assessed"), /^It is (real|invented)/);
  await keyboard.press("Enter");
  const before = await pixels(page, "#marks", MARKS.chosen);
  await keyboard.press("ArrowLeft");
  assertNear((await pixels(page, "#marks", MARKS.chosen)).x - before.x, 40, 1);
});

it("the view follows the selection, at once if motion is reduced", "example", async (page) => {
  await find(page, "cell-200");
  await showMap(page, "Faulty");
  await find(page, "cell-130");
  await showMap(page, "Faithful");
  assert.ok((await pixels(page, "#marks", MARKS.chosen)).count > 0);
  assert.ok((await pixels(page, "#marks", MARKS.kept)).width > 100);
  assert.equal(await page.getAttribute("#frame", "aria-busy"), "false");
});

it(
  "the points move from before a repair to after it",
  "repair",
  async (page) => {
    assert.equal(await page.innerText("h1:visible"), "repaired is sound");
    // The page's clock is held, so that the flight can be seen however slow the machine is.
    const setTime = (time) => page.evaluate((now) => void (performance.now = () => now), time);
    await setTime(-900);
    await showMap(page, "original");
    await setTime(0);
    await drawn(page);
    assert.equal(await page.innerText("h1:visible"), "original is flawed");
    assert.match(await page.innerText("#maps"), /Better\s+The grade \(flawed to sound\)/);
    await page.check("#tool-point");
    const [from, to] = [await placeOf(page, "Faulty", 60), await placeOf(page, "repaired", 60)];
    await page.mouse.click(...from);

    await showMap(page, "repaired");
    for (const [time, share] of [
      [0, 0],
      [450, 0.5],
      [900, 1],
    ]) {
      await setTime(time);
      const { x, y } = await pixels(page, "#marks", MARKS.chosen);
      assertNear(x, from[0] + share * (to[0] - from[0]), 8);
      assertNear(y, from[1] + share * (to[1] - from[1]), 8);
    }
    assert.ok(Math.hypot(to[0] - from[0], to[1] - from[1]) > 100);
    assert.equal(await page.innerText("h1:visible"), "repaired is sound");
  },
  { reducedMotion: "no-preference" },
);

it("thinned lists are told, and no point is lost", "thinned", async (page) => {
  assert.match(await page.innerText("#thinned"), /All 240 points are drawn.* of 100 of them/s);
  await showMap(page, "Faulty");
  for (const point of [60, expected.listed.lastIndexOf(true)]) {
    await find(page, expected.names[point]);
    await assertNeighborhood(page, point);
  }
  await find(page, expected.names[expected.listed.indexOf(false)]);
  assert.match(await page.innerText("#point"), /keeps \d+ of its 15.*does not list/s);
  assert.ok((await pixels(page, "#marks", MARKS.chosen)).count > 0);
  await page.locator("#legend").getByText("C").click();
  assert.match(await page.innerText("#selection"), /They belong together.*Estimated from/s);
  await download(page, "#download", "thinned");
});

it("maps may have one or three dimensions, or be distances", "shapes", async (page) => {
  for (const [name, caveat] of [
    ["apart", /given as distances/],
    ["line", /one dimension/],
    ["solid", /3 dimensions/],
  ]) {
    await showMap(page, name);
    assert.match(await page.innerText("#viewer"), caveat);
    await find(page, "7");
    assert.equal(await page.textContent("#point h3"), "Point 7");
    assert.match(await page.innerText("#point"), new RegExp(`“${name}” keeps \\d+`));
    assert.equal(await page.isVisible("#frame"), name !== "apart");
    if (name !== "apart") assert.ok((await pixels(page, "#marks", MARKS.chosen)).count > 0);
  }
});
