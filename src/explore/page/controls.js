// The panel. Each control with a setting's name shows that setting, and changes it.

import { button, element, find, input, reveal, when } from "./dom.js";
import { fill, watch } from "./fields.js";
import { refitted } from "./framing.js";
import { PAPERS, isName, usualUnder } from "./link.js";
import { grouped } from "./numbers.js";

/** @import { View } from "./camera.js" */
/** @import { Control } from "./fields.js" */
/** @import { Name, Settings } from "./link.js" */
/** @import { Store } from "./store.js" */

/** Where the panel is under the map, as in panel.css. */
const NARROW = matchMedia("(max-width: 720px) and (min-height: 481px), (max-width: 540px)");
const TABS = /** @type {const} */ (["look", "poster"]);

/** @param {"look" | "poster" | null} wanted */
export function openTab(wanted) {
  for (const tab of TABS) {
    element(tab).hidden = tab !== wanted;
    element(`tab-${tab}`).ariaExpanded = String(tab === wanted);
  }
}

/** @param {Store} store */
export function connectTabs(store) {
  for (const tab of TABS) {
    // Under the map, the open tab folds away to give the map its room back.
    element(`tab-${tab}`).addEventListener("click", () => openTab(NARROW.matches && !element(tab).hidden ? null : tab));
  }
  const settle = () => openTab(NARROW.matches ? null : store.frame ? "poster" : "look");
  NARROW.addEventListener("change", settle);
  input("tool-frame").addEventListener("change", () => NARROW.matches || openTab("poster"));
  settle();
}

/** @type {(select: HTMLSelectElement, value: string) => void} */
function offer(select, value) {
  if ([...select.options].some((option) => option.value === value)) return;
  select.add(new Option(value.charAt(0).toUpperCase() + value.slice(1), value));
}

/**
 * The view that a run of changes of step began with, and the view that the last of them left.
 * @type {{view: View, side: bigint, left: View} | null}
 */
let run = null;

/**
 * Another step covers the same square with other cells, so the view and the frame keep their places in it.
 * @type {(store: Store, step: number) => void}
 */
function changeStep(store, step) {
  if (!store.world.sides[step]) return;
  // An early step has too few cells to hold the place exactly.
  const { view, side } = run?.left === store.view ? run : { view: store.view, side: store.bounds.width };
  const after = store.boundsAt(String(step)).width;
  const zoom = view.zoom - Math.log2(Number(after) / Number(side));
  store.set(refitted(store, { step: String(step) }, zoom));
  store.look({ x: (view.x * after) / side, y: (view.y * after) / side, zoom });
  run = { view, side, left: store.view };
}

const randomSeed = () => String(Math.floor(Math.random() * 1e9));

/**
 * What else changes when a setting takes `value`.
 * @type {(store: Store, name: Name, value: string) => Partial<Settings>}
 */
function implied({ settings, usual, world }, name, value) {
  if (name === "shape" && value) return { text: "" };
  if (name === "text" && value) return { shape: "" };
  if (name === "difficulty" && value && settings.mode === "crop") return { mode: "puzzle" };
  if (name === "mode" && value === "crop") return { difficulty: "" };
  if (name !== "theme") return {};
  const { fg, bg, palette } = usualUnder(value, world);
  return { fg, bg, ...(settings.palette === usual.palette && { palette }) };
}

/** @type {(store: Store, name: Name, control: Control) => void} */
function apply(store, name, control) {
  let value = control.value.replace(/\p{Cc}/gu, " ").trim();
  if (control.type === "color") value = value.slice(1);
  if (control.type === "number" && value) value = String(Number(value));
  if (name === "step") return changeStep(store, Number(value));
  if (name === "seed" && value.toLowerCase() === "random") value = randomSeed();
  store.set(refitted(store, { [name]: value || store.usual[name], ...implied(store, name, value) }));
}

/** @type {(control: Control, value: string) => void} */
function display(control, value) {
  if (control instanceof HTMLSelectElement) offer(control, value);
  if (control instanceof HTMLInputElement && control.type === "radio") control.checked = control.value === value;
  else fill(control, control.type === "color" ? `#${value.slice(0, 6)}` : value);
}

/** @param {Store} store */
export function connectControls(store) {
  const { world } = store;
  for (const part of document.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !part.matches(`[data-for=${world.kind}]`));
  element("tab-look").textContent = store.isMaze ? "Maze" : "Fractal";
  element("rulebook").textContent = world.name;
  element("all-cells").textContent = store.isMaze ? "Draw every wall" : "Keep this step, and average its cells";
  input("step").max = String(world.sides.length - 1);
  for (const name of world.palettes) offer(find("palette", HTMLSelectElement), name);
  for (const name of Object.keys(world.themes)) offer(find("theme", HTMLSelectElement), name);
  for (const name of PAPERS.keys()) offer(find("paper", HTMLSelectElement), name);

  for (const control of /** @type {NodeListOf<Control>} */ (element("panel").querySelectorAll("[name]"))) {
    const { name } = control;
    if (!isName(name)) continue;
    watch(control, () => {
      apply(store, name, control);
      display(control, store.settings[name]);
    });
    /** @type {string | null} */
    let shown = null;
    store.on(["settings"], () => {
      // Only a change is shown, which leaves alone what is half typed.
      if (store.settings[name] !== shown) display(control, (shown = store.settings[name]));
      if (name === "corridors") control.disabled = store.settings.layout !== "organic";
      if (name === "difficulty") control.disabled = store.settings.kind === "labyrinth";
    });
  }

  when(button("shuffle"), "click", () => store.set({ seed: randomSeed() }));
  when(button("step-back"), "click", () => changeStep(store, Number(store.settings.step) - 1));
  when(button("step-on"), "click", () => changeStep(store, Number(store.settings.step) + 1));

  store.on(["settings"], () => {
    const { settings, bounds } = store;
    element("side").textContent = `${grouped(bounds.width)} ${bounds.width === 1n ? "cell" : "cells"} a side`;
    button("step-back").disabled = Number(settings.step) === 0;
    button("step-on").disabled = Number(settings.step) === world.sides.length - 1;
    reveal("distance-note", settings.shade === "distance");
    reveal("difficulty-note", settings.difficulty !== "" && settings.kind !== "labyrinth");
    element("theme-palette").hidden = !settings.theme;
    element("turn").hidden = !settings.paper;
    element("size").hidden = Boolean(settings.paper);
    document.title = `${store.isMaze ? `Maze ${settings.seed}` : `${world.name}, step ${settings.step}`} · gridreel`;
  });
}
