// Painting the map: its tiles, and over them the frame and a route's ends.

import { allowedZoom, edgesOnScreen, pinned, showing, tileLevel, toScreen, toWorld } from "./camera.js";
import { element, find } from "./dom.js";
import { UNIT, clamp, floorDiv } from "./numbers.js";
import { SIDE_POWER, Tiles } from "./tiles.js";

/** @import { Point, Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */
/** @import { Tile } from "./tiles.js" */

/** The pixels that are left beside a control, for a frame's handle or a route's end. */
const GAP = 10;
const FRAME_COLOR = "#2456d6";
const END_COLORS = ["#1faa4b", "#e5232e"];
/** A maze's cell is a thin wall and then its passage, whose middle lies this many thousandths in. */
const PASSAGE_MIDDLE = 625n;

/** @type {(tile: Tile) => Region} */
function cellsOf({ level, x, y }) {
  const side = 1n << BigInt(SIDE_POWER - level);
  return { x: x * side, y: y * side, width: side, height: side };
}

export class MapView {
  canvas = find("map", HTMLCanvasElement);
  tiles = new Tiles(() => this.repaint());
  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #store;
  #isDue = false;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.on(["view", "settings"], () => this.repaint());
    new ResizeObserver(() => this.#paint()).observe(this.canvas);
    for (const type of ["focus", "blur", "keydown"]) this.canvas.addEventListener(type, () => this.repaint());
  }

  get size() {
    return { width: Math.max(1, this.canvas.clientWidth), height: Math.max(1, this.canvas.clientHeight) };
  }

  /** How many pixels the floating controls take from each side. */
  get covered() {
    /** @param {string} id */
    const box = (id) => element(id).getBoundingClientRect();
    const { top, right, bottom } = box("map");
    return {
      top: box("bar").bottom - top + GAP,
      right: right - box("zoomer").left + GAP,
      bottom: bottom - box("legend").top + GAP,
    };
  }

  /**
   * The view that shows all of `region`, clear of the controls.
   * @param {Region} region
   */
  viewOf(region) {
    const [{ width, height }, { top, right, bottom }] = [this.size, this.covered];
    const room = { width: Math.max(width / 3, width - right), height: Math.max(height / 3, height - top - bottom) };
    const { zoom, ...middle } = showing(region, room);
    return pinned(middle, { x: -right / 2, y: (top - bottom) / 2 }, allowedZoom(zoom, this.#store.bounds));
  }

  repaint() {
    this.canvas.ariaBusy = "true";
    if (!this.#isDue) requestAnimationFrame(() => this.#paint());
    this.#isDue = true;
  }

  #paint() {
    this.#isDue = false;
    const { width, height } = this.size;
    const { frame, pin, settings, isMaze } = this.#store;
    // Setting the size also clears the canvas. Even sides put the middle between pixels, which keeps walls sharp.
    this.canvas.width = 2 * Math.round((width * devicePixelRatio) / 2);
    this.canvas.height = 2 * Math.round((height * devicePixelRatio) / 2);
    this.#pen.translate(this.canvas.width / 2, this.canvas.height / 2);
    this.#paintTiles();
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    if (frame) this.#paintFrame(frame);
    const ends = isMaze && settings.route ? settings.route.split(":").map((end) => end.split(",").map(BigInt)) : [];
    ends.forEach(([x = 0n, y = 0n], index) => this.#paintEnd({ x, y }, index));
    if (pin) this.#paintEnd(pin, 0);
    if (this.canvas.matches(":focus-visible")) this.#outline((pen) => pen.arc(0, 0, 12, 0, 2 * Math.PI));
    this.canvas.ariaBusy = String(this.tiles.isBusy);
  }

  /** The tiles in view, from the middle outward. */
  #visibleTiles() {
    const { view, bounds } = this.#store;
    const level = tileLevel(view.zoom, bounds);
    const side = UNIT << BigInt(SIDE_POWER - level);
    /** @param {bigint} place */
    const index = (place) => floorDiv(clamp(place, bounds.x * UNIT, (bounds.x + bounds.width) * UNIT - 1n), side);
    const { width, height } = this.size;
    const first = toWorld(view, { x: -width / 2, y: -height / 2 });
    const last = toWorld(view, { x: width / 2, y: height / 2 });
    /** @type {Tile[]} */
    const tiles = [];
    for (let y = index(first.y); y <= index(last.y); y++) {
      for (let x = index(first.x); x <= index(last.x); x++) tiles.push({ level, x, y });
    }
    /** @param {Tile} tile */
    const distance = ({ x, y }) => Math.hypot(Number(x - index(view.x)), Number(y - index(view.y)));
    return tiles.sort((a, b) => distance(a) - distance(b));
  }

  #paintTiles() {
    const tiles = this.#visibleTiles();
    this.tiles.want(tiles);
    this.#pen.save();
    this.#pen.beginPath();
    this.#pen.rect(...this.#box(this.#store.bounds, devicePixelRatio));
    this.#pen.clip();
    for (const tile of tiles) {
      if (this.#paintTile(tile)) continue;
      // Just after zooming out, the four finer tiles are all there is.
      for (const part of [0n, 1n, 2n, 3n]) {
        this.#paintTile({ level: tile.level + 1, x: 2n * tile.x + (part & 1n), y: 2n * tile.y + (part >> 1n) });
      }
    }
    this.#pen.restore();
  }

  /** @param {Tile} tile */
  #paintTile(tile) {
    const patch = this.tiles.patch(tile);
    if (!patch) return false;
    const box = this.#box(cellsOf(tile), devicePixelRatio);
    this.#pen.imageSmoothingEnabled = box[2] < 1.5 * patch.side;
    this.#pen.drawImage(patch.image, patch.x, patch.y, patch.side, patch.side, ...box);
    return true;
  }

  /**
   * A region in whole pixels, so that neighbours meet without a seam. It is cut short well off the screen.
   * @type {(region: Region, scale?: number) => [number, number, number, number]}
   */
  #box(region, scale = 1) {
    const { left, top, right, bottom } = edgesOnScreen(this.#store.view, region);
    /** @param {number} edge */
    const pixel = (edge) => Math.round(clamp(edge * scale, -50_000, 50_000));
    return [pixel(left), pixel(top), pixel(right) - pixel(left), pixel(bottom) - pixel(top)];
  }

  /** @param {Region} frame */
  #paintFrame(frame) {
    const pen = this.#pen;
    const [left, top, width, height] = this.#box(frame);
    const { size } = this;
    pen.beginPath();
    pen.rect(-size.width, -size.height, 2 * size.width, 2 * size.height);
    pen.rect(left, top, width, height);
    pen.fillStyle = "#f1f2f599";
    pen.fill("evenodd");
    this.#outline(() => pen.rect(left, top, width, height));
    for (const x of [left, left + width]) for (const y of [top, top + height]) this.#dot(x, y, 6, FRAME_COLOR);
  }

  /** @type {(cell: Point, index: number) => void} */
  #paintEnd(cell, index) {
    const { x, y } = toScreen(this.#store.view, {
      x: cell.x * UNIT + PASSAGE_MIDDLE,
      y: cell.y * UNIT + PASSAGE_MIDDLE,
    });
    if (Math.hypot(x, y) < 50_000) this.#dot(x, y, 8, END_COLORS[index] ?? FRAME_COLOR);
  }

  /** @type {(x: number, y: number, radius: number, color: string) => void} */
  #dot(x, y, radius, color) {
    const pen = this.#pen;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 5, fillStyle: color });
    pen.stroke();
    pen.fill();
  }

  /**
   * A line with a white edge, which shows on any maze.
   * @param {(pen: CanvasRenderingContext2D) => void} trace
   */
  #outline(trace) {
    this.#pen.beginPath();
    trace(this.#pen);
    Object.assign(this.#pen, { strokeStyle: "#fff", lineWidth: 6 }).stroke();
    Object.assign(this.#pen, { strokeStyle: FRAME_COLOR, lineWidth: 2 }).stroke();
  }
}
