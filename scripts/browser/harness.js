// Starts the program and a browser, and gives the tests what a user can do and see.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { CHROMIUM, newContext } from "./browsers.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Driver } from "./browsers.js" */

const ROOT = path.resolve(import.meta.dirname, "../..");
export const PROGRAM = path.resolve(process.env.GRIDREEL ?? path.join(ROOT, "target/release/gridreel"));
const SCREENSHOTS = path.join(ROOT, "output/explorer");
/** The hash of `body {}`, which Playwright adds before a screenshot in Firefox, and the page's policy refuses. */
const SCREENSHOT_STYLE = "sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/**
 * Opens `gridreel explore ARGS`. The test fails if the page throws, or asks any other server for anything.
 * @type {(t: TestContext, args: string[], device?: BrowserContextOptions, driver?: Driver) => Promise<Explorer>}
 */
export async function explore(t, args, device = DESKTOP, driver = CHROMIUM) {
  const context = await newContext(driver, device);
  const folder = mkdtempSync(path.join(tmpdir(), "gridreel-"));
  const server = spawn(PROGRAM, ["explore", ...args, "--no-open", "-q"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  /** @type {string[]} */
  const faults = [];
  t.after(async () => {
    await context.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  context.on(
    "weberror",
    (error) => String(error.error()).includes(SCREENSHOT_STYLE) || faults.push(String(error.error())),
  );
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(address) || faults.push(request.url()),
  );
  const explorer = new Explorer(await context.newPage(), driver, address, folder, () => server.kill());
  await explorer.open("");
  return explorer;
}

export class Explorer {
  /** How many requests have ended, and those that have not. */
  #traffic = 0;
  #pending = new Set();

  /**
   * @param {Page} page
   * @param {Driver} driver
   * @param {string} address
   * @param {string} folder
   * @param {() => void} stopServer
   */
  constructor(page, driver, address, folder, stopServer) {
    this.page = page;
    this.driver = driver;
    this.address = address;
    this.folder = folder;
    this.stopServer = stopServer;
    this.map = page.locator("#map");
    /** @param {unknown} request */
    const ended = (request) => this.#pending.delete(request) && this.#traffic++;
    page.on("request", (request) => this.#pending.add(request));
    page.on("response", (response) => ended(response.request()));
    page.on("requestfailed", ended);
  }

  /** @param {string} fragment */
  async open(fragment) {
    await this.page.goto("about:blank");
    this.#pending.clear();
    await this.page.goto(this.address + fragment);
    await this.settle();
  }

  /** Waits for the address, every tile and any preview. */
  async settle() {
    for (let round = 0; round < 100; round++) {
      const before = this.#traffic;
      // A timer of the page's own comes after those that it has already set, however slow the machine.
      await this.page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200)));
      await this.page.locator("body:has(#map[aria-busy=false]):has(#sheet[aria-busy=false])").waitFor();
      if (this.#traffic === before && this.#pending.size === 0) return;
    }
    assert.fail("the page never came to rest");
  }

  /** The parts of the address. */
  async link() {
    await this.settle();
    const fragment = await this.page.evaluate(() => location.hash.slice(1));
    return Object.fromEntries(new URLSearchParams(fragment.replaceAll("+", "%2B")));
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** @type {(name: string, value: string) => Promise<unknown>} */
  select(name, value) {
    return this.page.getByRole("combobox", { name, exact: true }).selectOption(value);
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** @type {(label: string, text: string) => Promise<void>} */
  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  /** @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async back() {
    await this.page.evaluate(() =>
      new Promise((done) => (addEventListener("popstate", done, { once: true }), history.back())).then(() => {}),
    );
  }

  /**
   * A place on the page, from pixels off the map's middle.
   * @type {(x: number, y: number) => Promise<{x: number, y: number}>}
   */
  async spot(x, y) {
    const box = await this.map.boundingBox();
    assert(box);
    return { x: box.x + box.width / 2 + x, y: box.y + box.height / 2 + y };
  }

  /** @type {(x: number, y: number) => Promise<void>} */
  async pointAt(x, y) {
    const spot = await this.spot(x, y);
    await this.page.mouse.move(spot.x, spot.y, { steps: 3 });
  }

  /** @type {(from: [number, number], to?: [number, number]) => Promise<void>} */
  async drag(from, to = from) {
    await this.pointAt(...from);
    await this.page.mouse.down();
    await this.pointAt(...to);
    await this.page.mouse.up();
  }

  /** @param {[number, number, number, number][]} strokes For each finger, where it starts and where it ends. */
  async touch(...strokes) {
    const [session, middle] = [await this.page.context().newCDPSession(this.page), await this.spot(0, 0)];
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      const touchPoints = strokes.map(([x, y, toX, toY], id) => ({
        id,
        x: middle.x + x + (toX - x) * share,
        y: middle.y + y + (toY - y) * share,
      }));
      await session.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** The map's colour at each of `spots`, which are pixels off its middle, as hex. @param {number[][]} spots */
  colors(spots) {
    return this.map.evaluate((/** @type {HTMLCanvasElement} */ canvas, all) => {
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      const { data, width, height } = pen.getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new DataView(data.buffer);
      const at = ([x = 0, y = 0]) => pixels.getUint32(4 * ((height / 2 + y) * width + width / 2 + x)) >>> 8;
      return all.map((/** @type {any} */ spot) => at(spot).toString(16).padStart(6, "0"));
    }, spots);
  }

  /** @param {string} command What it prints, run by a shell in which `gridreel` is the build under test. */
  shell(command) {
    const script = `gridreel() { "$0" "$@"; }; ${command}`;
    return execFileSync("sh", ["-c", script, PROGRAM], { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** The file that `action` downloads. @param {() => Promise<unknown>} action */
  async download(action = () => this.press("Download")) {
    const [download] = await Promise.all([this.driver.nextDownload(this.page), action()]);
    return download;
  }

  /** The command that Copy gives. It is pressed as slowly as by a hand. */
  async copy() {
    await this.page.getByRole("button", { name: /^Cop/ }).click({ delay: 50 });
    await this.page.getByRole("button", { name: "Copied" }).waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Downloads the poster, runs the copied command, and demands the same bytes. Gives the command. */
  async downloadAndCompare() {
    await this.settle();
    const [{ name, bytes }, command] = [await this.download(), await this.copy()];
    this.shell(command);
    assert(readFileSync(path.join(this.folder, name)).equals(bytes), `the download differs from: ${command}`);
    return command;
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.settle();
    mkdirSync(SCREENSHOTS, { recursive: true });
    const suffix = this.driver === CHROMIUM ? "" : "-firefox";
    // Hiding the caret would take an inline style, which the page forbids.
    await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}${suffix}.png`), caret: "initial" });
  }
}
