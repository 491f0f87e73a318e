// Getting about: the go-to box, the zoom controls, the scale bar and the coordinates.

import { NEAREST_ZOOM, farthestZoom } from "./camera.js";
import { button, element, input, when } from "./dom.js";
import { inside } from "./frame.js";
import { brief, cellOf, grouped, middleOf, regionText } from "./numbers.js";
import { askPlace } from "./server.js";

/** @import { MapView } from "./map.js" */
/** @import { Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */

const LONGEST_BAR = 110;

/**
 * Reads a typed cell or region, which must lie in the picture.
 * @type {(store: Store, typed: {cell: string} | {region: string}) => Promise<Region>}
 */
export async function readPlace(store, typed) {
  const place = await askPlace(typed);
  if (regionText(inside(place, store.bounds)) === regionText(place)) return place;
  const range = store.isMaze ? "−10^30 to 10^30" : `0 to ${grouped(store.bounds.width - 1n)}`;
  throw new Error(`That lies outside the ${store.world.kind}, whose cells run from ${range}.`);
}

/** @type {(store: Store, map: MapView, goHome: () => void) => void} */
export function connectNavigation(store, map, goHome) {
  const [place, slider] = [input("place"), input("zoom")];
  if (!store.isMaze) place.placeholder = "x, y";

  when(element("go"), "submit", async () => {
    const typed = place.value.trim();
    if (!typed) throw new Error("Type a cell, such as 40, -25 or 1e24, 0.");
    if (/\d\s*[x×]/i.test(typed)) store.look(map.viewOf(await readPlace(store, { region: typed })));
    else store.look(middleOf(await readPlace(store, { cell: typed })));
  });
  when(button("zoom-in"), "click", () => store.look({ zoom: Math.floor(store.view.zoom + 1) }));
  when(button("zoom-out"), "click", () => store.look({ zoom: Math.ceil(store.view.zoom - 1) }));
  when(button("home"), "click", goHome);
  slider.addEventListener("input", () => store.look({ zoom: slider.valueAsNumber }));

  store.on(["view"], () => {
    const { view, bounds } = store;
    Object.assign(slider, { min: farthestZoom(bounds), max: NEAREST_ZOOM, value: view.zoom });
    element("middle-x").textContent = grouped(cellOf(view).x);
    element("middle-y").textContent = grouped(cellOf(view).y);

    const room = LONGEST_BAR / 2 ** view.zoom;
    const power = 10 ** Math.floor(Math.log10(room));
    const cells = power * ([5, 2].find((times) => times * power <= room) ?? 1);
    element("scale-bar").style.width = `${cells * 2 ** view.zoom}px`;
    element("scale-text").textContent = `${brief(cells)} ${cells === 1 ? "cell" : "cells"}`;
  });
}
