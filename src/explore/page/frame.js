// The geometry of the frame, in whole cells.

import { PAPERS } from "./link.js";
import { UNIT, cellOf, clamp, middleOf } from "./numbers.js";

/** @import { Settings } from "./link.js" */
/** @import { Point, Region } from "./numbers.js" */

/** The two margins that the program leaves, in millimetres. */
const MARGINS = 20;

/** @param {number} cells */
const whole = (cells) => BigInt(Math.max(1, Math.round(cells)));

/**
 * The width over the height of what fills the chosen paper, if there is one.
 * @param {Pick<Settings, "paper" | "landscape">} settings
 */
export function shapeOf({ paper, landscape }) {
  const sheet = PAPERS.get(paper);
  return sheet ? ((sheet.width - MARGINS) / (sheet.height - MARGINS)) ** (landscape ? -1 : 1) : null;
}

/** @type {(point: Point) => Point} */
export const nearestCorner = ({ x, y }) => cellOf({ x: x + UNIT / 2n, y: y + UNIT / 2n });

/**
 * Moved inside `bounds`, and cut down only if it is larger.
 * @type {(region: Region, bounds: Region) => Region}
 */
export function inside(region, bounds) {
  const [width, height] = [clamp(region.width, 1n, bounds.width), clamp(region.height, 1n, bounds.height)];
  const x = clamp(region.x, bounds.x, bounds.x + bounds.width - width);
  return { x, y: clamp(region.y, bounds.y, bounds.y + bounds.height - height), width, height };
}

/**
 * The frame from the corner `anchor` that reaches the corner `reach`.
 * @type {(anchor: Point, reach: Point, shape: number | null, bounds: Region) => Region}
 */
export function stretched(anchor, reach, shape, bounds) {
  /** @type {(corner: Point) => Point} */
  const held = ({ x, y }) => ({
    x: clamp(x, bounds.x, bounds.x + bounds.width),
    y: clamp(y, bounds.y, bounds.y + bounds.height),
  });
  const [from, to] = [held(anchor), held(reach)];
  const [across, down] = [Math.abs(Number(to.x - from.x)), Math.abs(Number(to.y - from.y))];
  const { width, height } = shape
    ? sides(Math.max(across, down * shape), shape, bounds)
    : { width: whole(across), height: whole(down) };
  return inside(
    { x: to.x < from.x ? from.x - width : from.x, y: to.y < from.y ? from.y - height : from.y, width, height },
    bounds,
  );
}

/** @type {(width: number, shape: number, bounds: Region) => {width: bigint, height: bigint}} */
function sides(width, shape, bounds) {
  const allowed = Math.min(width, Number(bounds.width), Number(bounds.height) * shape);
  return { width: whole(allowed), height: whole(allowed / shape) };
}

/** @type {(middle: Point, width: number, shape: number, bounds: Region) => Region} */
export function around(middle, width, shape, bounds) {
  const size = sides(width, shape, bounds);
  const corner = nearestCorner({ x: middle.x - (size.width * UNIT) / 2n, y: middle.y - (size.height * UNIT) / 2n });
  return inside({ ...corner, ...size }, bounds);
}

/**
 * About the same middle and area, in another shape.
 * @type {(frame: Region, shape: number, bounds: Region) => Region}
 */
export const reshaped = (frame, shape, bounds) =>
  around(middleOf(frame), Math.sqrt(Number(frame.width * frame.height) * shape), shape, bounds);

/**
 * The same part of a picture whose side goes from `before` to `after`.
 * @type {(frame: Region, before: bigint, after: bigint) => Region}
 */
export function rescaled({ x, y, width, height }, before, after) {
  /** @param {bigint} cells */
  const scaled = (cells) => (cells * after + before / 2n) / before;
  const frame = { x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) };
  return inside(frame, { x: 0n, y: 0n, width: after, height: after });
}
