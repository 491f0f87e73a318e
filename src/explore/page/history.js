// The address, and the browser's Back and Forward. Each change that the user makes is an entry, and moving about is not.

import { showing } from "./camera.js";
import { afterPause, clearError, report } from "./dom.js";
import { adoptFrame } from "./framing.js";
import { fromPairs, readLink, writeLink } from "./link.js";

/** @import { View } from "./camera.js" */
/** @import { MapView } from "./map.js" */
/** @import { Store } from "./store.js" */

const MAZE_VIEW = { x: 0n, y: 0n, zoom: 4 };

/** @type {(store: Store, map: MapView, view: Partial<View>) => void} */
function lookAt(store, map, view) {
  store.look({ ...(store.isMaze ? MAZE_VIEW : showing(store.bounds, map.size)), ...view });
}

/** @param {Store} store */
const startOf = ({ world }) => fromPairs(Object.entries(world.start), world);

/** @type {(store: Store, map: MapView) => void} */
export const goHome = (store, map) => lookAt(store, map, startOf(store).view);

/**
 * A link says everything, so the command line's choices count only when there is none.
 * @type {(store: Store, map: MapView) => void}
 */
function openLink(store, map) {
  const { start, sides } = store.world;
  const { view, settings, unread } = location.hash ? readLink(location.hash.slice(1), store.world) : startOf(store);
  const hasStep = settings.step !== "" && Number(settings.step) < sides.length;
  if (settings.step && !hasStep) unread.push("step");
  clearError();
  store.pin = null;
  store.amend({ ...settings, step: hasStep ? settings.step : (start.step ?? "") });
  lookAt(store, map, view);
  adoptFrame(store, history.state);
  if (unread.length) report(`These parts of the link make no sense here, and were left out: ${unread.join(", ")}.`);
}

/** @type {(store: Store, map: MapView) => void} */
export function followHistory(store, map) {
  let { revision } = store;
  /** @type {Parameters<History["pushState"]> | null} */
  let unsaved = null;
  const save = () => {
    if (unsaved) history.replaceState(...unsaved);
    unsaved = null;
  };
  // Browsers limit how often the address may change.
  const saveSoon = afterPause(save, 150);

  store.on(["view", "settings"], () => {
    /** @type {Parameters<History["pushState"]>} */
    const entry = [store.drawn, "", `#${writeLink(store.view, store.settings, store.world)}`];
    if (store.revision === revision) {
      unsaved = entry;
      return saveSoon();
    }
    save();
    revision = store.revision;
    history.pushState(...entry);
  });
  addEventListener("popstate", () => openLink(store, map));
  openLink(store, map);
}
