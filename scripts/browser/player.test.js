// The player in an .html file, alone and several to a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { CHROMIUM, FIREFOX, newContext } from "./browsers.js";
import { DESKTOP, PHONE, PROGRAM } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Driver } from "./browsers.js" */

const FOLDER = mkdtempSync(path.join(tmpdir(), "gridreel-player-"));
after(() => rmSync(FOLDER, { recursive: true }));

/** @type {(line: string, ...more: string[]) => void} */
function gridreel(line, ...more) {
  execFileSync(PROGRAM, [...line.split(" "), ...more, "-q"], { cwd: FOLDER });
}

/**
 * The test fails if the page throws, or fetches anything.
 * @type {(t: TestContext, name: string, device?: BrowserContextOptions, driver?: Driver) => Promise<Page>}
 */
async function open(t, name, device = DESKTOP, driver = CHROMIUM) {
  const address = pathToFileURL(path.join(FOLDER, name)).href;
  const context = await newContext(driver, device);
  /** @type {string[]} */
  const faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) faults.push(request.url());
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** @param {Page | Locator} player */
const counter = (player) => player.locator(".counter").textContent();

/** @type {(player: Page | Locator, name: string) => Locator} */
const button = (player, name) => player.getByRole("button", { name, exact: true });

/**
 * Whether the canvas has just the pixels of a PNG.
 * @type {(page: Page, name: string) => Promise<boolean>}
 */
function shows(page, name) {
  const file = [...readFileSync(path.join(FOLDER, name))];
  return page.locator("canvas[aria-busy=false]").evaluate(async (canvas, bytes) => {
    /** @param {HTMLCanvasElement | ImageBitmap} image */
    function pixelsOf(image) {
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      return pen?.getImageData(0, 0, image.width, image.height).data.join();
    }
    const expected = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    return pixelsOf(/** @type {HTMLCanvasElement} */ (canvas)) === pixelsOf(expected);
  }, file);
}

for (const [name, driver] of Object.entries({ Chromium: CHROMIUM, Firefox: FIREFOX })) {
  test(`${name} shows the right pixels for any frame, reached from any other`, async (t) => {
    for (const style of ["--scale 2", "--scale 3 --caption --trails", "--scale 2 --fg red --bg transparent"]) {
      gridreel(`life gosper-gun -n 200 --region 60x50+0+0 ${style} --bounce -o gun.html -o gun-%d.png`);
      const page = await open(t, "gun.html", DESKTOP, driver);
      const stops = [
        { key: "End", step: 200 },
        { key: "ArrowLeft", step: 199 },
        { key: "Shift+ArrowLeft", step: 189 },
        { key: "Home", step: 0 },
        { key: "ArrowLeft", step: 0 },
        { key: "Shift+ArrowRight", step: 10 },
        { key: "ArrowRight", step: 11 },
      ];
      for (const { key, step } of stops) {
        await page.keyboard.press(key);
        assert.equal(await counter(page), `${step} / 200`);
        assert(await shows(page, `gun-${step}.png`), `${style} at ${step}`);
      }
      await page.getByRole("slider").fill("123");
      await button(page, "Step forward").click();
      assert(await shows(page, "gun-124.png"));
      await button(page, "Step back").click();
      assert(await shows(page, "gun-123.png"));
      assert(!(await shows(page, "gun-124.png")));
    }
  });
}

test("it keeps the file's time, at any speed, and stops after its plays", async (t) => {
  gridreel("life glider --from 10 -n 30 --every 2 --delay 1s --hold 5s --loop 2 -o timed.html");
  const page = await open(t, "timed.html");
  await page.clock.install({ time: 0 });
  await page.reload();
  await page.clock.pauseAt(60_000);
  await page.keyboard.press("Home");
  await page.keyboard.press("Space");
  /** @param {number} seconds */
  async function counterAfter(seconds) {
    await page.clock.runFor(1000 * seconds);
    return counter(page);
  }
  assert.equal(await counterAfter(3.5), "16 / 30");
  await button(page, "Pause").click();
  assert.equal(await counterAfter(3), "16 / 30");
  await page.keyboard.press("Space");
  assert.equal(await counterAfter(11), "30 / 30");
  assert.equal(await counterAfter(1), "10 / 30");
  await page.keyboard.press("ArrowUp");
  assert.equal(await counterAfter(2), "18 / 30");
  await page.getByRole("combobox").selectOption("16");
  assert.equal(await counterAfter(1), "30 / 30");
  await button(page, "Play").click();
  assert.equal(await counterAfter(0.05), "10 / 30");
});

test("each pixel is a whole number of the screen's at any zoom, and a phone has room for all", async (t) => {
  gridreel("life glider -n 4 --region 21x13 --scale 3 -o small.html");
  for (const device of [DESKTOP, { ...DESKTOP, deviceScaleFactor: 1.25 }, PHONE]) {
    const page = await open(t, "small.html", device);
    const measure = () =>
      page.locator("canvas").evaluate((canvas) => ({
        scale: (canvas.getBoundingClientRect().width * devicePixelRatio) / 63,
        rendering: getComputedStyle(canvas).imageRendering,
        pageWidth: document.documentElement.scrollWidth,
      }));
    const fitted = await measure();
    await button(page, "Zoom in").click();
    const zoomed = await measure();
    assert(fitted.scale > 4 && zoomed.scale > 1.9 * fitted.scale);
    for (const { scale, rendering, pageWidth } of [fitted, zoomed]) {
      assert(Math.abs(scale - Math.round(scale)) < 0.01, String(scale));
      assert.equal(rendering, "pixelated");
      assert.equal(pageWidth, device.viewport.width);
    }
  }
});

test("a title is text, and never markup", async (t) => {
  const title = `"></title></script><b>A & B</b>`;
  gridreel("life glider -n 4 -o titled.html --title", title);
  const page = await open(t, "titled.html");
  assert.equal(await page.title(), title);
  assert.equal(await page.locator("canvas").getAttribute("aria-label"), title);
  assert.equal(await page.locator("b").count(), 0);
});

test("players share a page, whether they come with it or are added as a notebook does", async (t) => {
  const [first, second, third = ""] = [5, 6, 7].map((last) => {
    gridreel(`life glider -n ${last} -o part.html`);
    return readFileSync(path.join(FOLDER, "part.html"), "utf8").split(/<\/?body>/)[1];
  });
  writeFileSync(path.join(FOLDER, "many.html"), `<meta charset="utf-8"><div>${first}</div><div>${second}</div>`);
  const page = await open(t, "many.html", { ...DESKTOP, reducedMotion: "reduce" });
  await page.evaluate((html) => document.body.append(document.createRange().createContextualFragment(html)), third);
  const players = page.locator("gridreel-player");
  await button(players.nth(1), "Step forward").click();
  await page.keyboard.press("ArrowRight");
  await button(players.nth(2), "Step forward").click();
  await page.keyboard.press("End");
  assert.deepEqual(await page.locator(".counter").allTextContents(), ["0 / 5", "2 / 6", "7 / 7"]);
});

test("with no scripts, the animation is still seen", async (t) => {
  gridreel("life glider -n 4 -o plain.html");
  const page = await open(t, "plain.html", { ...DESKTOP, javaScriptEnabled: false });
  const box = await page.locator("img").boundingBox();
  assert(box && box.height > 50);
});
