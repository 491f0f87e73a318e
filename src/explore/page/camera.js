// Between the world and the screen. Only offsets from the view's middle ever become floats, so nothing is lost far out.

import { UNIT, clamp, middleOf } from "./numbers.js";
import { SIDE_POWER } from "./tiles.js";

/** @import { Point, Region } from "./numbers.js" */
/** @typedef {Point & {zoom: number}} View A cell is 2^zoom pixels wide. */
/** @typedef {{x: number, y: number}} Spot Pixels from the middle of the map. */
/** @typedef {{width: number, height: number}} Size */

export const NEAREST_ZOOM = 6;
const NEAREST_LEVEL = 7;

/** @type {(pixels: number, zoom: number) => bigint} */
const toUnits = (pixels, zoom) => BigInt(Math.round((pixels * Number(UNIT)) / 2 ** zoom));

/** @type {(view: View, spot: Spot) => Point} */
export const toWorld = (view, { x, y }) => ({ x: view.x + toUnits(x, view.zoom), y: view.y + toUnits(y, view.zoom) });

/** @type {(view: View, point: Point) => Spot} */
export function toScreen(view, { x, y }) {
  const scale = 2 ** view.zoom / Number(UNIT);
  return { x: Number(x - view.x) * scale, y: Number(y - view.y) * scale };
}

/** @type {(view: View, region: Region) => {left: number, top: number, right: number, bottom: number}} */
export function edgesOnScreen(view, { x, y, width, height }) {
  const near = toScreen(view, { x: x * UNIT, y: y * UNIT });
  const far = toScreen(view, { x: (x + width) * UNIT, y: (y + height) * UNIT });
  return { left: near.x, top: near.y, right: far.x, bottom: far.y };
}

/**
 * The zoom at which all of `bounds` is small on any screen.
 * @param {Region} bounds
 */
export const farthestZoom = (bounds) => Math.min(0, 8 - Math.ceil(Math.log2(Number(bounds.width))));

/**
 * A zoom within the limits, in the hundredths that a link keeps.
 * @type {(zoom: number, bounds: Region) => number}
 */
export const allowedZoom = (zoom, bounds) => clamp(Math.round(zoom * 100) / 100, farthestZoom(bounds), NEAREST_ZOOM);

/**
 * The level of the tiles that are shown at `zoom`. Shrinking a tile looks better than enlarging one.
 * @type {(zoom: number, bounds: Region) => number}
 */
export function tileLevel(zoom, bounds) {
  const farthest = Math.min(0, SIDE_POWER - Math.ceil(Math.log2(Number(bounds.x + bounds.width))));
  const sharpest = allowedZoom(zoom, bounds) + Math.log2(clamp(devicePixelRatio, 1, 2));
  return clamp(Math.ceil(sharpest - 0.15), farthest, NEAREST_LEVEL);
}

/** @type {(view: View, bounds: Region) => View} */
export function confined({ x, y, zoom }, bounds) {
  return {
    x: clamp(x, bounds.x * UNIT, (bounds.x + bounds.width) * UNIT - 1n),
    y: clamp(y, bounds.y * UNIT, (bounds.y + bounds.height) * UNIT - 1n),
    zoom: allowedZoom(zoom, bounds),
  };
}

/**
 * The view at `zoom` that shows `point` at `spot`.
 * @type {(point: Point, spot: Spot, zoom: number) => View}
 */
export const pinned = (point, spot, zoom) => ({ ...toWorld({ ...point, zoom }, { x: -spot.x, y: -spot.y }), zoom });

/** @type {(region: Region, size: Size) => View} */
export function showing(region, { width, height }) {
  const scale = 0.85 * Math.min(width / Number(region.width), height / Number(region.height));
  return { ...middleOf(region), zoom: Math.log2(scale) };
}
