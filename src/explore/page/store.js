// All that the page knows about what it shows. Every part changes it here, and hears of changes from here.

import { allowedZoom, confined, pinned, toWorld } from "./camera.js";
import { DEFAULTS, usualUnder } from "./link.js";
import { readRegion } from "./numbers.js";

/** @import { Spot, View } from "./camera.js" */
/** @import { Drawn } from "./framing.js" */
/** @import { Name, Settings } from "./link.js" */
/** @import { Point, Region } from "./numbers.js" */
/** @import { World } from "./server.js" */

const MAZE_LIMIT = 10n ** 30n;

export class Store {
  /** @type {View} */
  view = { x: 0n, y: 0n, zoom: 0 };
  /** @type {Settings} */
  settings = { ...DEFAULTS };
  /**
   * The first end of a route whose second is still to be picked.
   * @type {Point | null}
   */
  pin = null;
  /**
   * The frame as the user gave it, before it was fitted to anything.
   * @type {Drawn | null}
   */
  drawn = null;
  /** Counts the user's changes. */
  revision = 0;
  #events = new EventTarget();

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.isMaze = world.kind === "maze";
  }

  /** @type {(topics: ("view" | "settings")[], listener: () => void) => void} */
  on(topics, listener) {
    for (const topic of topics) this.#events.addEventListener(topic, listener);
  }

  /**
   * A change by the user, which Back undoes.
   * @param {Partial<Settings>} changes
   */
  set(changes) {
    if (JSON.stringify({ ...this.settings, ...changes }) !== JSON.stringify(this.settings)) this.revision++;
    this.amend(changes);
  }

  /**
   * A change that follows from the last, or from a link.
   * @param {Partial<Settings>} changes
   */
  amend(changes) {
    this.settings = { ...this.settings, ...changes };
    this.#events.dispatchEvent(new Event("settings"));
  }

  /** @param {Point | null} cell */
  setPin(cell) {
    this.pin = cell;
    this.amend({});
  }

  /** @param {Partial<View>} changes */
  look(changes) {
    this.view = confined({ ...this.view, ...changes }, this.bounds);
    this.#events.dispatchEvent(new Event("view"));
  }

  /** @type {(levels: number, about?: Spot) => void} */
  zoomBy(levels, about = { x: 0, y: 0 }) {
    this.look(pinned(toWorld(this.view, about), about, allowedZoom(this.view.zoom + levels, this.bounds)));
  }

  /** @type {(step: string) => Region} */
  boundsAt(step) {
    const [corner, side] = this.isMaze
      ? [-MAZE_LIMIT, 2n * MAZE_LIMIT + 1n]
      : [0n, BigInt(this.world.sides[Number(step)] ?? 1)];
    return { x: corner, y: corner, width: side, height: side };
  }

  get bounds() {
    return this.boundsAt(this.settings.step);
  }

  get usual() {
    return usualUnder(this.settings.theme, this.world);
  }

  get frame() {
    return this.settings.frame ? readRegion(this.settings.frame) : null;
  }

  /**
   * The settings that choose the cells and their colours, without those that are at their defaults or do not apply.
   * Where two clash, the later gives way.
   * @returns {Partial<Settings>}
   */
  get scene() {
    const { settings, usual } = this;
    /** @type {Name[]} */
    const names = this.isMaze ? ["kind", "layout", "style", "theme", "shade", "palette", "route"] : ["step"];
    if (this.isMaze && settings.layout === "organic") names.push("corridors");
    names.push("fg", "bg");
    const changed = names.filter((name) => settings[name] !== usual[name]).map((name) => [name, settings[name]]);
    return { ...(this.isMaze && { seed: settings.seed }), ...Object.fromEntries(changed) };
  }
}
