// The poster is what was framed, in any of its looks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { explore } from "./harness.js";
import { assertAgreement } from "./pictures.js";

const SMALL = { viewport: { width: 1000, height: 560 } };

test("a maze's map, preview and file agree at each zoom", async (t) => {
  const explorer = await explore(t, ["maze"], SMALL);
  await explorer.open("#at=0,0&zoom=6&seed=3&palette=ocean");
  await explorer.press("Poster");
  for (const zoom of [6, 3, 1, 0, -1, -6, -47, -90]) {
    await explorer.field("Zoom level").fill(String(zoom));
    await explorer.press("Use view");
    // Over more than a cell or two, all walls average to one grey.
    await assertAgreement(explorer, `zoom ${zoom}`, zoom === 1 ? 152 : undefined);
  }
});

test("a map on paper keeps its colours, as does a link from before a frame knew its zoom", async (t) => {
  const explorer = await explore(t, ["maze"]);
  for (const [zoom, paper] of Object.entries({ "-3": "A2", "-10": "A5", "-20.5": "A5" })) {
    await explorer.open(`#at=0,0&zoom=${zoom}&paper=${paper}&landscape=1`);
    await explorer.press("Poster");
    await explorer.press("Use view");
    await assertAgreement(explorer, `zoom ${zoom}`);
  }
  await explorer.screenshot("map-poster");
  await explorer.open("#at=0,0&zoom=-10&frame=300000x200000-150000-100000&route=0,0:100000,0");
  await assertAgreement(explorer, "the link");
  assert.match(await explorer.downloadAndCompare(), /--map-scale 1024 /);
});

test("a dense frame can have its walls, and an old link keeps them", async (t) => {
  const explorer = await explore(t, ["maze"]);
  await explorer.open("#at=0,0&zoom=0&frame=400x566-200-283&paper=A4");
  const walled = "gridreel maze --seed 0 --region 400x566-200-283 --paper A4 -o maze.png";
  assert.equal(await explorer.copy(), walled);
  await explorer.type("Region", "400x566-200-282");
  await explorer.settle();
  await explorer.type("Region", "400x566-200-283");
  assert.match(await explorer.copy(), /--map-scale 1 /);
  await explorer.select("Cells too small for the screen", "1");
  assert.equal(await explorer.copy(), walled);
  for (const mode of ["crop", "puzzle"]) {
    await explorer.open(`#at=2100,5&zoom=-2&frame=4200x10+0+0&size=30000&mode=${mode}`);
    assert.match(await explorer.copy(), /^gridreel maze --seed 0 (--puzzle )?--region 4200x10\+0\+0 --size \S+ -o /);
  }
});

test("a fractal's map, preview and file agree at each zoom", async (t) => {
  const explorer = await explore(t, ["fractal", "lace", "-n", "60"], SMALL);
  await explorer.press("Poster");
  for (const zoom of [null, -17, -9, -5, -4, -2, -1, 0, 3]) {
    if (zoom !== null) await explorer.field("Zoom level").fill(String(zoom));
    await explorer.press("Use view");
    await assertAgreement(explorer, `zoom ${zoom}`);
  }
});

test("the panel makes shapes, text, styles, themes and difficulties as the command does", async (t) => {
  const explorer = await explore(t, ["maze", "--seed", "14", "--shade", "level"]);
  await explorer.press("Poster");
  await explorer.press("Use view");
  await explorer.select("Theme", "dark");
  assert.equal(await explorer.field("Background").inputValue(), "#11162a");
  for (const style of ["round", "pipes"]) {
    await explorer.select("Style", style);
    await assertAgreement(explorer, style);
  }
  const { frame } = await explorer.link();

  await explorer.select("Shape", "heart");
  await explorer.select("Difficulty", "5");
  assert.match(
    await explorer.downloadAndCompare(),
    /--style pipes --difficulty 5 --puzzle --shape heart .*--theme dark/,
  );
  await explorer.screenshot("heart");

  await explorer.type("Text", "Anna");
  await explorer.choose("Solved");
  await explorer.choose("PDF");
  const [command, link] = [await explorer.downloadAndCompare(), await explorer.link()];
  assert.match(command, /--solve --text Anna --region /);
  await explorer.screenshot("text");
  await explorer.open(new URL(explorer.page.url()).hash);
  assert.deepEqual([await explorer.copy(), await explorer.link()], [command, link]);

  await explorer.open(`#seed=14&frame=${frame}&theme=blueprint&style=outline&fg=000000&shape=star`);
  assert.match(
    await explorer.downloadAndCompare(),
    /--style outline --shape star .*--theme blueprint .*--fg '#000000'/,
  );
  await explorer.select("Shape", "");
  assert.equal((await explorer.link()).frame, frame);
});
