// The route's own controls, for ends that are easier to type than to find.

import { button, element, input, when } from "./dom.js";
import { readPlace } from "./navigation.js";
import { readRegion } from "./numbers.js";
import { ask } from "./server.js";

/** @import { MapView } from "./map.js" */
/** @import { Store } from "./store.js" */

/** @type {(store: Store, map: MapView) => void} */
export function connectRoute(store, map) {
  const ends = [input("route-from"), input("route-to")];

  async function showAll() {
    const { route } = await (await ask("scene", { ...store.scene, shade: "" })).json();
    if (route) store.look(map.viewOf(readRegion(route)));
  }

  when(element("route"), "submit", async () => {
    const cells = await Promise.all(ends.map((end) => readPlace(store, { cell: end.value })));
    store.set({ route: cells.map(({ x, y }) => `${x},${y}`).join(":") });
    await showAll();
  });
  when(button("route-show"), "click", showAll);
  when(button("route-clear"), "click", () => store.set({ route: "" }));

  /** @type {string | null} */
  let shown = null;
  store.on(["settings"], () => {
    const { route } = store.settings;
    if (route === shown) return;
    shown = route;
    ends.forEach((end, index) => (end.value = route.split(":")[index]?.replace(",", ", ") ?? ""));
    button("route-show").disabled = button("route-clear").disabled = !route;
  });
}
