// Starts the program and Chromium, and gives the tests what a user can do and see.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const ROOT = path.resolve(import.meta.dirname, "../..");
const PROGRAM = path.resolve(process.env.GRIDREEL ?? path.join(ROOT, "target/release/gridreel"));
const SCREENSHOTS = path.join(ROOT, "output/explorer");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

const folders = (process.env.PATH ?? "").split(path.delimiter);
const executablePath = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
assert(executablePath, "chromium is not on the PATH");
const offline = ["background-networking", "component-update", "sync", "quic"].map((name) => `--disable-${name}`);
const browser = await chromium.launch({ executablePath, args: [...offline, "--no-first-run"] });
after(() => browser.close());

/**
 * Opens `gridreel explore ARGS`. The test fails if the page throws, or asks any other server for anything.
 * @type {(t: TestContext, args: string[], device?: BrowserContextOptions) => Promise<Explorer>}
 */
export async function explore(t, args, device = DESKTOP) {
  const folder = mkdtempSync(path.join(tmpdir(), "gridreel-"));
  const server = spawn(PROGRAM, ["explore", ...args, "--no-open", "-q"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  /** @type {string[]} */
  const faults = [];
  t.after(async () => {
    await context.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(address) || faults.push(request.url()),
  );
  const explorer = new Explorer(await context.newPage(), address, folder, () => server.kill());
  await explorer.open("");
  return explorer;
}

export class Explorer {
  /** How many requests have ended, and those that have not. */
  #traffic = 0;
  #pending = new Set();

  /**
   * @param {Page} page
   * @param {string} address
   * @param {string} folder
   * @param {() => void} stopServer
   */
  constructor(page, address, folder, stopServer) {
    this.page = page;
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
    return this.page.getByRole("combobox", { name }).selectOption(value);
  }

  /** @type {(label: string, text: string) => Promise<void>} */
  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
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

  /** Downloads the poster, runs the copied command, and demands the same bytes. Gives the command. */
  async downloadAndCompare() {
    await this.settle();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    await this.page.getByRole("button", { name: /^Cop/ }).click();
    await this.page.getByRole("button", { name: "Copied" }).waitFor();
    const command = await this.page.evaluate(() => navigator.clipboard.readText());
    this.shell(command);
    const written = readFileSync(path.join(this.folder, download.suggestedFilename()));
    assert(written.equals(readFileSync(await download.path())), `the download differs from: ${command}`);
    return command;
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.settle();
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
  }
}
