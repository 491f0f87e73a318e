// Changing the frame. What the user drew is kept, and each paper, step or puzzle is fitted from that and not from the
// last fitting, so a setting that is changed and changed back gives the same frame.

import { tileLevel } from "./camera.js";
import { reshaped, rescaled, shapeOf } from "./frame.js";
import { clamp, longestSide, readRegion, regionText } from "./numbers.js";

/** @import { Name, Settings } from "./link.js" */
/** @import { Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */
/** @typedef {Pick<Settings, "frame" | "seen" | "step" | "paper" | "landscape">} Drawn */

/** @type {Name[]} */
const FITTED_TO = ["paper", "landscape", "step", "kind", "layout", "mode", "shape", "text", "difficulty"];
/** With more cells a side, a frame is drawn from afar, unless its size gives each cell the pixels that it needs. */
const VAST_SIDE = { maze: 4096, fractal: 8192 };
const CELL_PIXELS = { maze: 5, fractal: 1 };
/** A frame is seen whole, and is more than a speck, while its side in the tiles' pixels is between these powers of 2. */
const SEEN_POWER = { least: 5, usual: 10, most: 13 };

/** @param {Store} store */
export function isVast({ frame, world: { kind }, settings: { paper, size } }) {
  const room = paper ? 0 : Number(size) / CELL_PIXELS[kind];
  return frame !== null && longestSide(frame) > Math.max(VAST_SIDE[kind], room);
}

/**
 * The level of the tiles under `frame`: "" where they show every cell, and `null` if it cannot be seen.
 * @type {(frame: Region, zoom: number, bounds: Region) => string | null}
 */
function sight(frame, zoom, bounds) {
  const level = tileLevel(zoom, bounds);
  const power = level + Math.log2(longestSide(frame));
  if (power < SEEN_POWER.least || power > SEEN_POWER.most) return null;
  return level > 0 ? "" : String(level);
}

/**
 * The level that the poster takes its looks from, unless it has every cell.
 * @param {Store} store
 */
export function distantLevel(store) {
  const { frame, settings } = store;
  if (!frame || (!settings.seen && !isVast(store))) return null;
  const power = Math.ceil(Math.log2(longestSide(frame)));
  const wanted = settings.seen ? Number(settings.seen) : SEEN_POWER.usual - power;
  const level = clamp(wanted, SEEN_POWER.least - power, SEEN_POWER.most - power);
  return level > (store.isMaze ? 0 : -1) ? null : level;
}

/** @type {(settings: Settings) => Drawn} */
const drawnIn = ({ frame, seen, step, paper, landscape }) => ({ frame, seen, step, paper, landscape });

/**
 * Takes `frame` as the user's own, on a map at `zoom`. Gives the settings that follow.
 * @type {(store: Store, frame: Region | null, zoom?: number) => Partial<Settings>}
 */
export function draw(store, frame, zoom = store.view.zoom) {
  const seen = frame ? (sight(frame, zoom, store.bounds) ?? store.settings.seen) : "";
  const changes = { frame: frame ? regionText(frame) : "", seen };
  store.drawn = frame && drawnIn({ ...store.settings, ...changes });
  return changes;
}

/**
 * Takes the frame of a link that has just been opened. An entry of the browser's history also knows what was `drawn`.
 * @type {(store: Store, drawn: Drawn | null) => void}
 */
export function adoptFrame(store, drawn) {
  const { frame, settings, view, bounds } = store;
  const seen = settings.seen || (frame && isVast(store) && sight(frame, view.zoom, bounds)) || "";
  store.drawn = frame && (drawn ?? drawnIn({ ...settings, seen }));
  store.amend({ seen });
}

/**
 * `changes`, with the frame that suits them. `zoom` is the map's once they are made.
 * @type {(store: Store, changes: Partial<Settings>, zoom?: number) => Partial<Settings>}
 */
export function refitted(store, changes, zoom = store.view.zoom) {
  const [{ drawn }, settings] = [store, { ...store.settings, ...changes }];
  if (!drawn || FITTED_TO.every((name) => settings[name] === store.settings[name])) return changes;
  const [bounds, shape] = [store.boundsAt(settings.step), shapeOf(settings)];
  let frame = readRegion(drawn.frame);
  if (settings.step !== drawn.step) frame = rescaled(frame, store.boundsAt(drawn.step).width, bounds.width);
  if (shape && shape !== shapeOf(drawn)) frame = reshaped(frame, shape, bounds);
  const seen = settings.step === drawn.step ? drawn.seen : (sight(frame, zoom, bounds) ?? "");
  return { ...changes, frame: regionText(frame), seen };
}
