// The controls do what a first-time user expects, however they are worked.

import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./browsers.js";
import { PHONE, explore } from "./harness.js";

/** @import { Explorer } from "./harness.js" */

const FRAMED = "#at=0,0&zoom=4&frame=20x29-10-16";

/** @param {{bytes: Buffer}} png */
const sizeOf = ({ bytes }) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];

test("Download takes what is typed, and nothing while that is wrong", async (t) => {
  const explorer = await explore(t, ["maze"], PHONE);
  const { page } = explorer;
  const tap = () => page.getByRole("button", { name: "Download" }).tap();
  let files = 0;
  page.on("request", (request) => (files += Number(request.url().includes("/file?"))));
  await explorer.press("Poster");
  await tap();
  await explorer.sees("Nothing is framed");

  await explorer.field("Region").fill("12x8+0+0");
  assert.deepEqual(sizeOf(await explorer.download(tap)), [122, 82]);
  // Safari leaves the focus in the field.
  await explorer.field("Region").fill("30x10+0+0");
  assert.deepEqual(sizeOf(await explorer.download(() => page.locator("#download").dispatchEvent("click"))), [302, 102]);

  for (const { label, wrong, fault, right } of [
    { label: "Region", wrong: "30 by 10", fault: "is not a whole number", right: "10x10+0+0" },
    { label: "Size in pixels", wrong: "0", fault: "Size in pixels: ", right: "500" },
  ]) {
    await explorer.field(label).fill(wrong);
    for (let time = 0; time < 2; time++) {
      await tap();
      await explorer.sees(fault);
    }
    await explorer.field(label).fill(right);
  }
  assert.deepEqual(sizeOf(await explorer.download(tap)), [500, 500]);
  assert.equal(files, 3);
});

test("Copy takes what is typed, even if that moves the button", async (t) => {
  const explorer = await explore(t, ["maze"]);
  await explorer.open(FRAMED);
  await explorer.field("Title").fill("New");
  assert.match(await explorer.copy(), /--title New /);
  await explorer.settle();
  // Such a frame has one more control.
  await explorer.field("Region").fill("2000x2000+0+0");
  await explorer.page.locator("#copy").hover();
  await explorer.page.mouse.down();
  await explorer.settle();
  await explorer.page.mouse.up();
  await explorer.sees("Copied");
  await explorer.sees("Cells too small for the screen");
  assert.match(await explorer.page.evaluate(() => navigator.clipboard.readText()), /--region 2000x2000\+0\+0 /);
});

test("a double click downloads one file, and only Cancel cancels", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const { page } = explorer;
  await explorer.open(FRAMED);
  // Each file is held up, as a large one would be.
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await page.route("**/file?*", (route) => void held.push(route));
  await page.locator("#download").dblclick();
  const first = await until(() => held[0]);
  await explorer.press("Download");
  await explorer.sees("Drawing the file");
  assert.equal((await explorer.download(() => first.continue())).name, "maze.png");
  await explorer.settle();
  assert.equal(held.length, 1);

  await explorer.press("Download");
  await explorer.press("Cancel");
  await explorer.sees("The download was cancelled.");
  await explorer.screenshot("cancelled");
});

test("a crop, a puzzle and its solution have names of their own", async (t) => {
  const explorer = await explore(t, ["maze"]);
  await explorer.open(`${FRAMED}&format=pdf`);
  const names = [];
  for (const mode of ["Crop", "Puzzle", "Solved"]) {
    await explorer.choose(mode);
    names.push((await explorer.download()).name);
  }
  assert.deepEqual(names, ["maze.pdf", "maze-puzzle.pdf", "maze-solution.pdf"]);
});

test("a setting that is changed back gives the same frame, and Back undoes each change", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const frame = async () => (await explorer.link()).frame;
  await explorer.open(`${FRAMED}&paper=A4&kind=labyrinth&layout=squares`);
  const first = await explorer.link();
  await explorer.select("Orientation", "1");
  const turned = await explorer.link();
  assert.equal(turned.frame, "29x20-14-11");
  await explorer.page.reload();
  await explorer.select("Orientation", "");
  assert.deepEqual(await explorer.link(), first);
  await explorer.choose("Puzzle");
  assert.equal(await frame(), "25x25-12-12");
  await explorer.choose("Crop");
  assert.equal(await frame(), first.frame);

  // A drag is one change, and moving about is none.
  await explorer.choose("Frame");
  await explorer.drag([0, 0], [160, 0]);
  await explorer.press("Zoom out");
  assert.equal(await frame(), "20x29+0-16");
  for (const expected of [first, { ...first, frame: "25x25-12-12", mode: "puzzle" }, first, turned]) {
    await explorer.back();
    assert.deepEqual(await explorer.link(), expected);
  }
  assert.equal(await explorer.page.locator("[name=landscape]").inputValue(), "1");
});

test("a fractal's frame and view come back from an early step", async (t) => {
  const explorer = await explore(t, ["fractal", "lace"]);
  await explorer.open("#at=1234567.5,765432&zoom=3&step=40&frame=40x30+1234547+765417");
  const first = await explorer.link();
  await explorer.press("Fractal");
  await explorer.type("Step", "4");
  assert.match((await explorer.link()).frame ?? "", /^1x1\+/);
  await explorer.type("Step", "40");
  assert.deepEqual(await explorer.link(), first);
});

test("a link loses only the parts that are at fault", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const view = { at: "0,0", zoom: "4" };
  await explorer.open("#seed=abc&palette=nope");
  await explorer.sees("`nope`");
  assert.deepEqual(await explorer.link(), { ...view, seed: "abc" });

  await explorer.open("#seed=random&palette=ocean&route=0,0:5,5&theme=plaid");
  await explorer.sees(/left out: theme[^]*name a seed/);
  assert.deepEqual(await explorer.link(), { ...view, palette: "ocean", route: "0,0:5,5" });

  await explorer.page.evaluate(() => (location.hash = "seed=abc&palette=nope&route=0,0:5,5"));
  await explorer.sees("`nope`");
  assert.deepEqual(await explorer.link(), { ...view, seed: "abc", route: "0,0:5,5" });
});

test("places are read as the page writes them", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const readout = () => explorer.page.getByLabel("The middle cell", { exact: true }).innerText();
  /** @type {(typed: string, cell: string[]) => Promise<void>} */
  async function goesTo(typed, [x, y]) {
    await explorer.type("Go to", typed);
    await explorer.page.locator(`dl:has(#middle-x:text-is("${x}")):has(#middle-y:text-is("${y}"))`).waitFor();
  }
  await goesTo("1,000, 2,000", ["1,000", "2,000"]);
  await goesTo("−1,234,567 89", ["−1,234,567", "89"]);
  const copied = (await readout()).replaceAll("\n", " ");
  await goesTo("40,250", ["40", "250"]);
  await goesTo(copied, ["−1,234,567", "89"]);
  await goesTo("(3,000,4,000)", ["3,000", "4,000"]);
  for (const typed of ["1,000", "12,345,678"]) {
    await explorer.type("Go to", typed);
    await explorer.sees("Give both x and y");
  }
  assert.equal((await explorer.link()).at, "3000.5,4000.5");

  await explorer.field("From").fill("1,000, 0");
  await explorer.type("To", "1,010, 5");
  await explorer.press("Poster");
  await explorer.type("Region", "1,000 × 20+1,000+0");
  const { route, frame } = await explorer.link();
  assert.deepEqual([route, frame], ["1000,0:1010,5", "1000x20+1000+0"]);
});

test("the arrow keys move the map after a click on a button", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const { keyboard } = explorer.page;
  for (const click of [
    () => explorer.press("Shuffle"),
    () => explorer.choose("Frame"),
    () => explorer.press("Use view"),
    () => explorer.choose("Puzzle"),
    () => explorer.page.locator("#tab-poster").press("Enter"),
  ]) {
    await click();
    await keyboard.press("ArrowRight");
  }
  // A field keeps its own, and Escape closes only the enlarged picture.
  await explorer.field("Title").press("ArrowRight");
  await explorer.press("Preview of the framed region");
  await keyboard.press("Escape");
  const { at, mode, frame } = await explorer.link();
  assert.deepEqual([at, mode, Boolean(frame)], ["25,0", "puzzle", true]);
  assert(await explorer.page.locator("#large").isHidden());
});

test("notes and errors name the page's controls, and no flags", async (t) => {
  const explorer = await explore(t, ["maze"]);
  await explorer.press("Poster");
  for (const [settings, expected] of Object.entries({
    "frame=9x9+0+0&fg=ffffff": "set both “Ink” and “Background”.",
    "frame=9x9+0+0&shade=level&bg=ffeecc": "“Shading” covers the background; colour the passages with “Palette”.",
    "frame=9x9+0+0&seed=1..5": "gives one maze.",
    "frame=9x9+0+0&paper=A5&route=0,0:5000,0": /use “Region” \S+\.$/,
    "frame=9x9+0+0&text=迷": /^The font lacks `迷`$/,
    "frame=9x9+0+0&size=9&title=Tight": /raise “Size in pixels”$/,
  })) {
    await explorer.page.evaluate((hash) => (location.hash = hash), settings);
    await explorer.sees(expected);
    assert.doesNotMatch(await explorer.page.locator("#sheet, #notes").allInnerTexts().then(String), /--/);
  }
});

/**
 * Fails unless the whole of each is on the screen, with nothing over its middle.
 * @type {(explorer: Explorer, selector: string, count: number) => Promise<void>}
 */
async function assertUsable({ page }, selector, count) {
  const usable = await page.locator(selector).evaluateAll(
    (all) =>
      all.filter((part) => {
        part.scrollIntoView({ block: "nearest" });
        const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
        const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return isInside && part.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      }).length,
  );
  assert.equal(usable, count, selector);
}

for (const viewport of [
  { width: 844, height: 390 },
  { width: 667, height: 375 },
]) {
  test(`works on a phone held sideways, at ${viewport.width}x${viewport.height}`, async (t) => {
    const explorer = await explore(t, ["maze", "--route", "0,0:9,30"], { ...PHONE, viewport, deviceScaleFactor: 1 });
    await assertUsable(explorer, "#middle-x, #middle-y, #zoom, #zoom-in, #zoom-out, #home, #place", 7);

    await explorer.press("Show all");
    await explorer.screenshot(`sideways-${viewport.width}`);
    const [shown, hidden] = await explorer.map.evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      const counts = [0, 0];
      for (let at = 0; at < data.length; at += 4) {
        // Only the route and its ends have a hue.
        if (Math.abs(Number(data[at]) - Number(data[at + 2])) < 40) continue;
        const top = document.elementFromPoint((at / 4) % canvas.width, at / 4 / canvas.width);
        counts[top === canvas ? 0 : 1] = Number(counts[top === canvas ? 0 : 1]) + 1;
      }
      return counts;
    });
    assert(Number(shown) > 100 && hidden === 0, `${shown} pixels of the route show, and ${hidden} are hidden`);

    await explorer.press("Poster");
    await explorer.press("Use view");
    await explorer.screenshot(`sideways-poster-${viewport.width}`);
    await assertUsable(explorer, "#poster :is(input, select, button):visible", 20);
    assert(await explorer.page.locator(".form").evaluate((form) => form.clientHeight > 250));
    await explorer.downloadAndCompare();
  });
}
