// The panel. Each control with a setting's name shows that setting, and changes it.

import { button, clearError, element, find, input, report, when } from "./dom.js";
import { reshaped, rescaled, shapeOf } from "./frame.js";
import { DEFAULTS, PAPERS, isName } from "./link.js";
import { grouped, regionText } from "./numbers.js";

/** @import { Name } from "./link.js" */
/** @import { Store } from "./store.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const NARROW = matchMedia("(max-width: 720px)");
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
 * Another step covers the same square with other cells, so the view and the frame keep their places in it.
 * @type {(store: Store, step: number) => void}
 */
function changeStep(store, step) {
  if (!store.world.sides[step]) return;
  const { view, frame } = store;
  const [before, after] = [store.bounds.width, store.sideAt(step)];
  store.set({ step: String(step), frame: frame ? regionText(rescaled(frame, before, after)) : "" });
  const zoom = view.zoom - Math.log2(Number(after) / Number(before));
  store.look({ x: (view.x * after) / before, y: (view.y * after) / before, zoom });
}

const randomSeed = () => String(Math.floor(Math.random() * 1e9));

/** @type {(store: Store, name: Name, control: Control) => void} */
function apply(store, name, control) {
  if (!control.validity.valid)
    return report(`${control.labels?.[0]?.textContent?.trim()}: ${control.validationMessage}`);
  let value = control.value.replace(/\p{Cc}/gu, " ").trim();
  if (control.type === "color") value = value.slice(1);
  if (control.type === "number" && value) value = String(Number(value));
  if (name === "step") return changeStep(store, Number(value));
  if (name === "seed" && value.toLowerCase() === "random") value = randomSeed();
  store.set({ [name]: value || DEFAULTS[name] });
  const shape = name === "paper" || name === "landscape" ? shapeOf(store.settings) : null;
  if (shape && store.frame) store.set({ frame: regionText(reshaped(store.frame, shape, store.bounds)) });
}

/** @type {(control: Control, value: string) => void} */
function display(control, value) {
  if (control instanceof HTMLSelectElement) offer(control, value);
  if (control instanceof HTMLInputElement && control.type === "radio") control.checked = control.value === value;
  else control.value = control.type === "color" ? `#${value.slice(0, 6)}` : value;
}

/** @param {Store} store */
export function connectControls(store) {
  const { world } = store;
  for (const part of document.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", !part.matches(`[data-for=${world.kind}]`));
  element("tab-look").textContent = store.isMaze ? "Maze" : "Fractal";
  element("rulebook").textContent = world.name;
  input("step").max = String(world.sides.length - 1);
  for (const name of world.palettes) offer(find("palette", HTMLSelectElement), name);
  for (const name of PAPERS.keys()) offer(find("paper", HTMLSelectElement), name);

  for (const control of /** @type {NodeListOf<Control>} */ (element("panel").querySelectorAll("[name]"))) {
    const { name } = control;
    if (!isName(name)) continue;
    control.addEventListener("change", () => {
      clearError();
      apply(store, name, control);
      display(control, store.settings[name]);
    });
    /** @type {string | null} */
    let shown = null;
    store.on(["settings"], () => {
      // Only a change is shown, which leaves alone what is half typed.
      if (store.settings[name] !== shown) display(control, (shown = store.settings[name]));
      if (name === "corridors") control.disabled = store.settings.layout !== "organic";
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
    element("distance-note").hidden = settings.shade !== "distance";
    element("turn").hidden = !settings.paper;
    element("size").hidden = Boolean(settings.paper);
    document.title = `${store.isMaze ? `Maze ${settings.seed}` : `${world.name}, step ${settings.step}`} · gridreel`;
  });
}
