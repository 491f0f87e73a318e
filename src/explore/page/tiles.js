// Fetching and keeping tiles. Only those in view are asked for, and one that leaves the view is called off.

import { report } from "./dom.js";
import { floorDiv } from "./numbers.js";
import { ask } from "./server.js";

/** @typedef {{level: number, x: bigint, y: bigint}} Tile At `level` a cell is 2^level pixels wide. */
/** @typedef {{image: ImageBitmap, x: number, y: number, side: number}} Patch A square of an image. */

export const SIDE_POWER = 8;
const SIDE = 2 ** SIDE_POWER;
/** A browser opens six connections, and the controls need one. */
const MOST_REQUESTS = 5;
/** Kept beyond those in view. */
const SPARE = 300;
const MOST_LEVELS_UP = 5;

/** @param {Tile} tile */
const keyOf = ({ level, x, y }) => `${level}/${x}/${y}`;

export class Tiles {
  /** @type {Record<string, string> | null} */
  #scene = null;
  /**
   * The least recently wanted come first. One that is not `current` is of an earlier scene, and shows until replaced.
   * @type {Map<string, {image: ImageBitmap, current: boolean}>}
   */
  #kept = new Map();
  /** @type {Map<string, AbortController>} */
  #requests = new Map();
  /** @type {Set<string>} */
  #failed = new Set();
  #onArrival;

  /** @param {() => void} onArrival */
  constructor(onArrival) {
    this.#onArrival = onArrival;
  }

  get isBusy() {
    return !this.#scene || this.#requests.size > 0;
  }

  /** @param {Record<string, string> | null} scene Nothing is fetched while there is none. */
  setScene(scene) {
    this.#scene = scene;
    this.#callOff(new Set());
    this.#failed.clear();
    for (const kept of this.#kept.values()) kept.current = false;
  }

  clear() {
    this.#trim(0);
  }

  /** @param {Tile[]} tiles The most urgent first. */
  want(tiles) {
    const keys = new Set(tiles.map(keyOf));
    this.#callOff(keys);
    for (const key of this.#failed) if (!keys.has(key)) this.#failed.delete(key);
    for (const tile of tiles) {
      const key = keyOf(tile);
      const kept = this.#kept.get(key);
      if (kept && this.#kept.delete(key)) this.#kept.set(key, kept);
      const isSettled = kept?.current || this.#requests.has(key) || this.#failed.has(key);
      if (this.#scene && !isSettled && this.#requests.size < MOST_REQUESTS) void this.#fetch(tile, this.#scene);
    }
    this.#trim(tiles.length + SPARE);
  }

  /**
   * The picture of `tile`, or else its part of a coarser one.
   * @type {(tile: Tile) => Patch | null}
   */
  patch({ level, x, y }) {
    for (let up = 0; up <= MOST_LEVELS_UP; up++) {
      const [across, side] = [1n << BigInt(up), SIDE >> up];
      const above = { level: level - up, x: floorDiv(x, across), y: floorDiv(y, across) };
      const image = this.#kept.get(keyOf(above))?.image;
      if (image) return { image, x: Number(x - above.x * across) * side, y: Number(y - above.y * across) * side, side };
    }
    return null;
  }

  /** @type {(tile: Tile, scene: Record<string, string>) => Promise<void>} */
  async #fetch(tile, scene) {
    const [key, request] = [keyOf(tile), new AbortController()];
    this.#requests.set(key, request);
    try {
      const place = { level: String(tile.level), x: String(tile.x), y: String(tile.y) };
      const image = await createImageBitmap(await (await ask("tile", { ...scene, ...place }, request.signal)).blob());
      if (request.signal.aborted) return image.close();
      this.#kept.get(key)?.image.close();
      this.#kept.set(key, { image, current: true });
    } catch (error) {
      if (request.signal.aborted) return;
      this.#failed.add(key);
      report(error);
    }
    this.#requests.delete(key);
    this.#onArrival();
  }

  /** @param {Set<string>} wanted */
  #callOff(wanted) {
    for (const [key, request] of this.#requests) {
      if (wanted.has(key)) continue;
      request.abort();
      this.#requests.delete(key);
    }
  }

  /** @param {number} most */
  #trim(most) {
    for (const [key, { image }] of this.#kept) {
      if (this.#kept.size <= most) return;
      image.close();
      this.#kept.delete(key);
    }
  }
}
