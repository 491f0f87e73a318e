// The view and the settings as the part of the address after `#`. People keep these links, so a name, its meaning and
// its default never change. docs/explorer.md lists them.

import { fromDecimal, toDecimal } from "./numbers.js";

/** @import { View } from "./camera.js" */
/** @import { World } from "./server.js" */

/** The papers that a frame can take the shape of, upright, in millimetres. */
export const PAPERS = new Map([
  ["A5", { width: 148, height: 210 }],
  ["A4", { width: 210, height: 297 }],
  ["A3", { width: 297, height: 420 }],
  ["A2", { width: 420, height: 594 }],
  ["A1", { width: 594, height: 841 }],
  ["A0", { width: 841, height: 1189 }],
  ["letter", { width: 215.9, height: 279.4 }],
  ["tabloid", { width: 279.4, height: 431.8 }],
  ["24x36in", { width: 609.6, height: 914.4 }],
]);

export const DEFAULTS = Object.freeze({
  seed: "0",
  kind: "perfect",
  layout: "organic",
  corridors: "winding",
  shade: "",
  palette: "sunset",
  route: "",
  step: "",
  style: "blocks",
  theme: "",
  fg: "000000",
  bg: "ffffff",
  frame: "",
  seen: "",
  paper: "",
  landscape: "",
  size: "",
  mode: "crop",
  shape: "",
  text: "",
  difficulty: "",
  exact: "",
  title: "",
  format: "png",
});

/** @typedef {keyof typeof DEFAULTS} Name */
/** @typedef {Record<Name, string>} Settings */

const WHOLE = String.raw`\d{1,37}`;
const CELL = `-?${WHOLE},-?${WHOLE}`;
const DECIMAL = String.raw`-?${WHOLE}(\.\d{1,3})?`;
const COLOR = "[0-9a-fA-F]{6}([0-9a-fA-F]{2})?";
const TEXT = String.raw`\P{Cc}{1,200}`;

/** @type {Record<Name | "at" | "zoom", string>} */
const FORMS = {
  at: `${DECIMAL},${DECIMAL}`,
  zoom: DECIMAL,
  seed: TEXT,
  kind: "perfect|loops|labyrinth",
  layout: "organic|squares",
  corridors: "winding|bushy",
  shade: "level|distance",
  palette: TEXT,
  route: `${CELL}:${CELL}`,
  step: String.raw`\d{1,4}`,
  style: "blocks|round|pipes|lines|outline",
  theme: "[a-z]+",
  fg: COLOR,
  bg: COLOR,
  frame: `(?!0)${WHOLE}x(?!0)${WHOLE}[+-]${WHOLE}[+-]${WHOLE}`,
  seen: String.raw`0|-[1-9]\d?`,
  paper: [...PAPERS.keys()].join("|"),
  landscape: "1",
  size: String.raw`[1-9]\d{0,6}`,
  mode: "crop|puzzle|solve",
  shape: "heart|circle|star",
  text: TEXT,
  difficulty: "[1-5]",
  exact: "1",
  title: TEXT,
  format: "png|svg|pdf",
};

/** @type {(name: string) => name is Name} */
export const isName = (name) => Object.hasOwn(DEFAULTS, name);

/** @type {(name: Name | "at" | "zoom", value: string) => boolean} */
const isWellFormed = (name, value) => new RegExp(`^(${FORMS[name]})$`, "u").test(value);

/**
 * The defaults. A theme brings colours of its own, and its palette has no name.
 * @type {(theme: string, world: World) => Settings}
 */
export const usualUnder = (theme, { themes }) => ({ ...DEFAULTS, ...(theme && { ...themes[theme], palette: "" }) });

/** @type {(pairs: Iterable<[string, string]>, world: World) => {view: Partial<View>, settings: Settings, unread: string[]}} */
export function fromPairs(pairs, world) {
  const [view, given] = [/** @type {Partial<View>} */ ({}), /** @type {Partial<Settings>} */ ({})];
  const unread = [];
  for (const [name, value] of pairs) {
    const isKnown = name !== "theme" || Object.hasOwn(world.themes, value);
    if (name === "at" && isWellFormed(name, value)) [view.x, view.y] = value.split(",").map(fromDecimal);
    else if (name === "zoom" && isWellFormed(name, value)) view.zoom = Number(value);
    else if (isName(name) && isWellFormed(name, value) && isKnown) given[name] = value;
    else unread.push(name);
  }
  if (given.shape && given.text && delete given.text) unread.push("text");
  if (given.difficulty && given.mode !== "solve") given.mode = "puzzle";
  return { view, settings: { ...usualUnder(given.theme ?? "", world), ...given }, unread };
}

/**
 * `fragment` is without its `#`. A `+` in it is a plus sign, and not a space.
 * @type {(fragment: string, world: World) => ReturnType<typeof fromPairs>}
 */
export const readLink = (fragment, world) => fromPairs(new URLSearchParams(fragment.replaceAll("+", "%2B")), world);

/** @type {(view: View, settings: Settings, world: World) => string} */
export function writeLink(view, settings, world) {
  const usual = usualUnder(settings.theme, world);
  const changed = Object.entries(settings).filter(([name, value]) => isName(name) && value !== usual[name]);
  const pairs = [["at", `${toDecimal(view.x)},${toDecimal(view.y)}`], ["zoom", String(view.zoom)], ...changed];
  const legible = (text = "") => encodeURIComponent(text.toWellFormed()).replace(/%2C|%3A|%2B/g, decodeURIComponent);
  return pairs.map(([name, value]) => `${name}=${legible(value)}`).join("&");
}
