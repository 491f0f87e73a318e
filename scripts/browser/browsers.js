// The browsers that the tests run in, and where they differ. Each starts when it is first needed.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {{name: string, bytes: Buffer}} Download */
/**
 * @typedef {object} Driver
 * @property {() => Promise<Browser>} launch
 * @property {string[]} permissions
 * @property {(page: Page) => Promise<Download>} nextDownload
 * @property {Browser} [browser]
 */

/** It matters only on a machine that is very busy. */
const PATIENCE = 120_000;
const DOWNLOADS = mkdtempSync(path.join(tmpdir(), "gridreel-downloads-"));

/** @type {<T>(find: () => T | false | undefined) => Promise<T>} */
export async function until(find) {
  for (const start = Date.now(); Date.now() - start < PATIENCE; await pause(20)) {
    const found = find();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${find}`);
}

/** @param {string} name */
function onPath(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync) ?? assert.fail(`${name} is not on the PATH`);
}

/** @type {Driver} */
export const CHROMIUM = {
  launch() {
    const offline = ["background-networking", "component-update", "sync", "quic"].map((name) => `--disable-${name}`);
    return chromium.launch({ executablePath: onPath("chromium"), args: [...offline, "--no-first-run"] });
  },
  permissions: ["clipboard-read", "clipboard-write"],
  async nextDownload(page) {
    const download = await page.waitForEvent("download");
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  },
};

/**
 * An ordinary Firefox, over WebDriver BiDi. Playwright 1.65 and later send a command that Firefox 153 does not know.
 * @type {Driver}
 */
export const FIREFOX = {
  launch: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr"),
      downloadsPath: DOWNLOADS,
      firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
    }),
  permissions: [],
  // Playwright hears of no download from a blob. The file is empty until its `.part` takes its place.
  async nextDownload() {
    const name = await until(() => {
      const [only, other] = readdirSync(DOWNLOADS);
      const isWhole = only && !other && !only.endsWith(".part");
      return isWhole && statSync(path.join(DOWNLOADS, only), { throwIfNoEntry: false })?.size ? only : undefined;
    });
    const bytes = readFileSync(path.join(DOWNLOADS, name));
    rmSync(path.join(DOWNLOADS, name));
    return { name, bytes };
  },
};

/** @type {(driver: Driver, device: BrowserContextOptions) => ReturnType<Browser["newContext"]>} */
export async function newContext(driver, device) {
  driver.browser ??= await driver.launch();
  const context = await driver.browser.newContext({ ...device, permissions: driver.permissions });
  context.setDefaultTimeout(PATIENCE);
  return context;
}

after(async () => {
  await Promise.all([CHROMIUM, FIREFOX].map(({ browser }) => browser?.close()));
  rmSync(DOWNLOADS, { recursive: true, force: true });
});
