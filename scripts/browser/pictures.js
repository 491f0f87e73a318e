// Compares the framed part of the map with the preview and with the file.

import assert from "node:assert/strict";

/** @import { Explorer } from "./harness.js" */

/** The most that a patch's colour may be out on average, of 255. A wall is a little thicker on the map. */
const MOST_DIFFERENCE = 18;
const LEAST_CORRELATION = 0.75;

/**
 * Runs in the page. Gives the red, green and blue of each patch of the three pictures.
 * @param {{file: string, patches: number, link: Record<string, string>}} given
 */
async function sample({ file, patches, link }) {
  const [width = 1, height = 1, left = 0, top = 0] = (link.frame?.match(/-?\d+/g) ?? []).map(Number);
  const [[x = 0, y = 0], scale] = [link.at?.split(",").map(Number) ?? [], 2 ** Number(link.zoom)];
  const rows = Math.round((patches * height) / width);

  /** @type {(image: HTMLCanvasElement | ImageBitmap, box: number[]) => number[]} */
  function patchesOf(image, [fromX = 0, fromY = 0, across = 0, down = 0]) {
    const side = 12;
    const pen = new OffscreenCanvas(side * patches, side * rows).getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("there is no canvas");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, fromX, fromY, across, down, 0, 0, side * patches, side * rows);
    const means = [];
    // The outer patches have the frame's own line and handles.
    for (let row = 2; row < rows - 2; row++) {
      for (let column = 2; column < patches - 2; column++) {
        const { data } = pen.getImageData(side * column, side * row, side, side);
        for (const channel of [0, 1, 2])
          means.push(data.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0) / side ** 2);
      }
    }
    return means;
  }

  /** @param {ImageBitmap} page */
  function cellsOn(page) {
    const millimetres = { A2: 594, A5: 210 }[link.paper ?? ""];
    // A maze's picture ends in one more wall, which on the map belongs to the next cell.
    const wall = link.step ? 0 : link.style === "pipes" ? 0.4 : 0.2;
    if (!millimetres)
      return patchesOf(page, [0, 0, page.width / (1 + wall / width), page.height / (1 + wall / height)]);
    const margins = (20 * page.width) / millimetres;
    const cell = Math.min((page.width - margins) / width, (page.height - margins) / height);
    const [across, down] = [cell * width, cell * height];
    return patchesOf(page, [(page.width - across) / 2, (page.height - down) / 2, across, down]);
  }

  const map = /** @type {HTMLCanvasElement} */ (document.getElementById("map"));
  const preview = /** @type {HTMLImageElement} */ (document.getElementById("preview"));
  await preview.decode();
  const corner = [map.width / 2 + (left - x) * scale, map.height / 2 + (top - y) * scale];
  const bytes = Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0));
  return {
    map: patchesOf(map, [...corner, width * scale, height * scale]),
    preview: cellsOn(await createImageBitmap(preview)),
    file: cellsOn(await createImageBitmap(new Blob([bytes]))),
  };
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * What is left of each patch without the picture's overall colour.
 * @param {number[]} patches
 */
function pattern(patches) {
  const overall = [0, 1, 2].map((channel) => mean(patches.filter((_, at) => at % 3 === channel)));
  return patches.map((value, at) => value - Number(overall[at % 3]));
}

/** @type {(one: number[], other: number[]) => number} */
const product = (one, other) => mean(one.map((value, at) => value * Number(other[at])));

/**
 * Downloads the poster, and demands that all three have the same colours in the same places, as so many `patches` across.
 * @type {(explorer: Explorer, what: string, patches?: number) => Promise<void>}
 */
export async function assertAgreement(explorer, what, patches = 48) {
  const [link, { bytes }] = [await explorer.link(), await explorer.download()];
  const { file, ...others } = await explorer.page.evaluate(sample, {
    file: bytes.toString("base64"),
    patches,
    link,
  });
  for (const [name, other] of Object.entries(others)) {
    const difference = mean(file.map((value, at) => Math.abs(value - Number(other[at]))));
    const [a, b] = [pattern(file), pattern(other)];
    const correlation = product(a, b) / Math.sqrt(product(a, a) * product(b, b));
    const verdict = `at ${what} the file and the ${name} differ by ${difference}, and correlate by ${correlation}`;
    assert(difference < MOST_DIFFERENCE && correlation > LEAST_CORRELATION, verdict);
  }
}
