// The explorer as a user meets it. Screenshots go to output/explorer/.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { CHROMIUM, FIREFOX, until } from "./browsers.js";
import { DESKTOP, PHONE, explore } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { Driver } from "./browsers.js" */
/** @import { Explorer } from "./harness.js" */

const FAR = 10n ** 24n;

/**
 * What the map shows of 20 by 20 cells from its middle, at 16 pixels a cell, as `gridreel maze -o -` would write it.
 * @param {Explorer} explorer
 */
async function mazeOnScreen(explorer) {
  /** @param {number} cells */
  const middles = (cells) => Array.from({ length: 2 * cells + 1 }, (_, spot) => 8 * spot + 2);
  const colors = await explorer.colors(middles(20).flatMap((y) => middles(20).map((x) => [x, y])));
  const symbols = colors.map((color) => ({ "000000": "#", ffffff: "." })[color] ?? "o");
  return symbols.join("").replace(/.{41}/g, "$&\n");
}

/** @type {(t: TestContext, driver: Driver) => Promise<void>} */
async function mainJob(t, driver) {
  const explorer = await explore(t, ["maze", "--seed", "minotaur"], DESKTOP, driver);
  const { page } = explorer;
  await explorer.screenshot("start");

  await explorer.drag([100, 50], [-60, 130]);
  assert.deepEqual(await explorer.link(), { at: "10,-5", zoom: "4", seed: "minotaur" });
  await explorer.pointAt(160, 0);
  await page.mouse.wheel(0, -200);
  assert.deepEqual(await explorer.link(), { at: "15,-5", zoom: "5", seed: "minotaur" });
  for (const key of ["-", "ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
  assert.deepEqual(await explorer.link(), { at: "20,-6", zoom: "4", seed: "minotaur" });

  await explorer.type("Go to", "10^24, -1e24");
  await explorer.settle();
  await explorer.drag([0, 0], [-8, -8]);
  assert.equal((await explorer.link()).at, `${FAR + 1n},${-FAR + 1n}`);
  assert.equal(await page.locator("#middle-x").textContent(), "1,000,000,000,000,000,000,000,001");
  assert.equal(await page.locator("#scale-text").textContent(), "5 cells");
  const asText = `gridreel maze --seed minotaur --region 20x20+${FAR + 1n}${-FAR + 1n} -o -`;
  assert.equal(await mazeOnScreen(explorer), explorer.shell(asText));

  await explorer.drag([-150, -100]);
  await explorer.drag([-40, 360]);
  const route = `${FAR - 9n},${-FAR - 6n}:${FAR - 2n},${-FAR + 23n}`;
  assert.equal((await explorer.link()).route, route);
  assert.equal(await mazeOnScreen(explorer), explorer.shell(`${asText} --route ${route}`));
  await explorer.press("Show all");
  await explorer.screenshot("route");

  await explorer.open(`#at=${FAR},${-FAR}&zoom=4&seed=minotaur&route=${route}`);
  await explorer.choose("Frame");
  await explorer.drag([-320, -240], [160, 80]);
  assert.equal((await explorer.link()).frame, `30x20+${FAR - 20n}${-FAR - 15n}`);
  await explorer.drag([160, 80], [320, 240]);
  await explorer.drag([0, 0], [16, 0]);
  assert.equal((await explorer.link()).frame, `40x30+${FAR - 19n}${-FAR - 15n}`);
  assert.match(await explorer.downloadAndCompare(), /--route/);

  await explorer.select("Paper", "A4");
  await explorer.choose("Puzzle");
  for (const format of ["PNG", "SVG", "PDF"]) {
    await explorer.choose(format);
    assert.match(await explorer.downloadAndCompare(), /--puzzle --region 29x42\S+ --paper A4/);
  }
  await explorer.screenshot("puzzle");
  await explorer.press("Preview of the framed region");
  await explorer.screenshot("enlarged");
  await explorer.press("Close the enlarged picture");
  assert(await page.locator("#large").isHidden());
}

const MAIN_JOB = "pans, zooms, jumps to 10^24, draws a route, frames a region and downloads it";
test(MAIN_JOB, (t) => mainJob(t, CHROMIUM));
test(`${MAIN_JOB}, in Firefox`, (t) => mainJob(t, FIREFOX));

test("zooms out to the limit, and changes the maze", async (t) => {
  const explorer = await explore(t, ["maze", "--route", "0,0:1e12,0", "--palette", "ocean"]);
  await explorer.press("Show all");
  await explorer.screenshot("far");
  await explorer.page.getByLabel("Zoom level").press("Home");
  assert.equal((await explorer.link()).zoom, "-93");
  await explorer.screenshot("everything");

  await explorer.open("#at=-1000000000000000000000000000000,1000000000000000000000000000000&zoom=4");
  await explorer.drag([0, 0], [200, 0]);
  assert.equal((await explorer.link()).at, `${-(10n ** 30n)},${10n ** 30n}`);

  await explorer.open("#at=0,0&zoom=4");
  await explorer.type("Seed", "7");
  await explorer.select("Kind", "loops");
  await explorer.select("Corridors", "bushy");
  await explorer.settle();
  const command = "gridreel maze --seed 7 --kind loops --region 20x20+0+0 -o -";
  assert.equal(await mazeOnScreen(explorer), explorer.shell(`${command} --corridors bushy`));
  await explorer.select("Layout", "squares");
  await explorer.settle();
  assert.equal(await mazeOnScreen(explorer), explorer.shell(`${command} --layout squares`));
  await explorer.page.getByLabel("Ink").fill("#123456");
  await explorer.settle();
  assert.deepEqual(await explorer.colors([[1, 1]]), ["123456"]);

  await explorer.select("Kind", "labyrinth");
  await explorer.press("Poster");
  await explorer.type("Region", "22x30");
  await explorer.choose("Solved");
  assert.match(await explorer.downloadAndCompare(), /--solve --region 25x25/);
  assert(await explorer.page.locator("#error").isHidden());
});

test("a link reopens the same view, whatever the command line chose", async (t) => {
  const explorer = await explore(t, ["maze", "--seed", "other", "--kind", "labyrinth", "--invert"]);
  const stored = [
    `#at=${FAR}.25,-0.5&zoom=3.5&seed=a%20b%26c+d&kind=loops&corridors=bushy&shade=level&palette=gold,navy`,
    `route=${FAR},0:${FAR},9&fg=112233&bg=ffffee&frame=38x26+${FAR}-7&paper=A3&landscape=1&mode=puzzle`,
    "title=Zo%C3%AB&format=pdf",
  ].join("&");
  await explorer.open(stored);
  assert.equal(await explorer.page.evaluate(() => location.hash), stored);
  assert.equal(
    await explorer.page.locator("#command").textContent(),
    "gridreel maze --seed 'a b&c+d' --kind loops --corridors bushy --shade level --palette '#ffd700,#000080' --puzzle " +
      `--region 38x26+${FAR}-7 --fg '#112233' --bg '#ffffee' --title 'Zoë' --paper A3 --landscape -o maze-puzzle.pdf`,
  );

  await explorer.open("#at=0,0&zoom=4");
  assert.equal(await mazeOnScreen(explorer), explorer.shell("gridreel maze --region 20x20+0+0 -o -"));
  await explorer.pointAt(33, 71);
  await explorer.page.mouse.wheel(0, 777);
  await explorer.settle();
  const picture = () => explorer.map.evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const before = await picture();
  await explorer.page.reload();
  await explorer.settle();
  assert((await picture()) === before, "reloading changed the picture");
});

test("quotes and markup stay text", async (t) => {
  const text = `--x <b id="made">'$(touch made)' \`touch made\` "&amp; \\`;
  const explorer = await explore(t, ["maze", `--seed=${text}`]);
  const { page } = explorer;
  assert.equal(await page.getByLabel("Seed").inputValue(), text);
  await explorer.press("Poster");
  await explorer.press("Use view");
  await explorer.type("Title", text);
  await explorer.settle();
  await explorer.open(`#${new URL(page.url()).hash.slice(1)}&${encodeURIComponent(text)}=1`);
  await explorer.press("Use view");
  await explorer.type("Title", `${text}.`);
  await explorer.downloadAndCompare();
  assert.equal(await page.title(), `Maze ${text} · gridreel`);
  assert.equal(await page.locator("#made").count(), 0);
  assert.deepEqual(readdirSync(explorer.folder), ["maze.png"]);
});

test("errors are shown, and leave the page working", async (t) => {
  const explorer = await explore(t, ["maze"]);
  await explorer.type("Go to", "12, north");
  await explorer.sees("is not a whole number");
  await explorer.screenshot("error");
  await explorer.type("Go to", "1e31, 0");
  await explorer.sees("outside the maze");

  await explorer.open("#at=1,2&zoom=x&palette=plaid&kind=labyrinth&route=0,0:1000000000000,0");
  await explorer.sees("can only follow");
  assert.deepEqual(await explorer.link(), { at: "1,2", zoom: "4", kind: "labyrinth" });
  await explorer.open("#at=1,2&zoom=x");
  await explorer.sees("left out: zoom");

  await explorer.open("#at=0,0&zoom=-9&frame=90000x90000+0+0&mode=puzzle");
  await explorer.sees("past the explorer's limit");
  explorer.stopServer();
  await explorer.press("Zoom in");
  await explorer.page.getByRole("alert").getByText("gridreel has stopped").waitFor();
});

test("tiles that leave the view are called off", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const { page } = explorer;
  const [asked, dropped] = [new Set(), new Set()];
  // No tile is answered, so each stays pending until the page gives it up.
  await page.route("**/tile?*", (route) => asked.add(route.request().url()));
  page.on("requestfailed", (request) => dropped.add(request.url()));
  await explorer.type("Go to", "1e6,0");
  await until(() => asked.size >= 5);
  await explorer.type("Go to", "2e6,0");
  await until(() => asked.size >= 10 && dropped.size >= 5);
  assert.equal(asked.size, 10);
  assert.deepEqual([...dropped].sort(), [...asked].slice(0, 5).sort());
});

test("works by touch on a phone", async (t) => {
  const explorer = await explore(t, ["maze", "--shade", "level"], PHONE);
  await explorer.touch([40, 0, -40, 32]);
  assert.equal((await explorer.link()).at, "5,-2");
  await explorer.touch([-40, 0, -80, 0], [40, 0, 80, 0]);
  assert.deepEqual(await explorer.link(), { at: "5,-2", zoom: "5", shade: "level" });
  await explorer.touch([-80, -80, -80, -80]);
  await explorer.touch([80, 80, 80, 80]);
  assert.equal((await explorer.link()).route, "2,-5:7,0");
  await explorer.press("Zoom out");
  await explorer.screenshot("phone");
  await explorer.press("Maze");
  await explorer.screenshot("phone-settings");
  await explorer.press("Maze");

  await explorer.choose("Frame");
  await explorer.touch([-128, -96, 128, 96]);
  assert.equal((await explorer.link()).frame, "16x12-3-8");
  await explorer.screenshot("phone-poster");
  await explorer.downloadAndCompare();
  assert(await explorer.page.evaluate(() => document.documentElement.scrollWidth <= 390));
});

test("explores a fractal at step 60", async (t) => {
  const explorer = await explore(t, ["fractal", "carpet", "-n", "60"]);
  await explorer.screenshot("fractal");
  await explorer.press("Poster");
  await explorer.press("Use view");
  assert.match(await explorer.downloadAndCompare(), /^gridreel fractal carpet -n [56] /);
  await explorer.screenshot("fractal-poster");
  await explorer.select("Cells too small for the screen", "1");
  assert.match(await explorer.downloadAndCompare(), /-n 60 .* --filter area/);

  const corner = 2n * 3n ** 55n;
  await explorer.open(`#at=${corner},${corner}&zoom=3&step=60`);
  const middles = Array.from({ length: 40 }, (_, cell) => 8 * cell + 4);
  const colors = await explorer.colors(middles.flatMap((y) => middles.map((x) => [x, y])));
  const shown = colors.map((color) => (color === "000000" ? "#" : ".")).join("");
  const expected = explorer.shell(`gridreel fractal carpet -n 60 --region 40x40+${corner}+${corner} -o -`);
  assert.equal(shown, expected.replaceAll("\n", ""));
  assert.match(shown, /#\./);

  await explorer.press("One step back");
  assert.deepEqual(await explorer.link(), { at: `${corner / 3n},${corner / 3n}`, zoom: "4.58", step: "59" });
});

test("looks well in the README", async (t) => {
  const explorer = await explore(t, ["maze"]);
  const place = `at=${FAR + 12n},18&zoom=4&seed=minotaur&shade=level&palette=candy&fg=1d2440`;
  await explorer.open(`#${place}&frame=25x36+${FAR}+0&paper=A4&mode=solve&title=Far%20from%20home`);
  await explorer.choose("Frame");
  await explorer.screenshot("explorer");
  assert(await explorer.page.getByAltText("Preview").isVisible());
});
