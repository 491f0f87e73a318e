// Requests to the program.

import { readRegion } from "./numbers.js";
import { plainCell, plainRegion } from "./typed.js";

/**
 * @typedef {object} World
 * @property {"maze" | "fractal"} kind
 * @property {string} name
 * @property {string[]} sides A fractal's side at each step that can be drawn.
 * @property {string[]} palettes
 * @property {Record<string, {fg: string, bg: string}>} themes
 * @property {Record<string, string>} start The command line's choices, under the names that links use.
 */

/** The program's answer to a request that it will not meet. */
export class Refusal extends Error {}

/** @type {(path: string, query?: Record<string, string>, signal?: AbortSignal) => Promise<Response>} */
export async function ask(path, query = {}, signal) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("gridreel has stopped. Start it again on the same port, and reload.");
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @returns {Promise<World>} */
export const askWorld = async () => (await ask("world")).json();

/**
 * Typed places are read by the program, so they can be written as on the command line.
 * @param {{cell: string} | {region: string}} typed
 */
export async function askPlace(typed) {
  /** @type {Record<string, string>} */
  const query = "cell" in typed ? { cell: plainCell(typed.cell) } : { region: plainRegion(typed.region) };
  return readRegion((await (await ask("place", query)).json()).region);
}

/** Gives a function whose every call makes a fresh signal, and aborts the one before. */
export function oneAtATime() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
