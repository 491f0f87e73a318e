// Starts the page, and keeps the address and the tiles in step with the store.

import { showing } from "./camera.js";
import { connectControls, connectTabs, openTab } from "./controls.js";
import { afterPause, button, clearError, input, report } from "./dom.js";
import { followKeys, followPointers } from "./gestures.js";
import { DEFAULTS, fromPairs, readLink, writeLink } from "./link.js";
import { MapView } from "./map.js";
import { connectNavigation } from "./navigation.js";
import { connectPoster } from "./poster.js";
import { connectRoute } from "./route.js";
import { Refusal, ask, askWorld, oneAtATime } from "./server.js";
import { Store } from "./store.js";
import { makeTool } from "./tools.js";

/** @import { View } from "./camera.js" */

const MAZE_VIEW = { x: 0n, y: 0n, zoom: 4 };

/** @type {(store: Store, map: MapView, view: Partial<View>) => void} */
function lookAt(store, map, view) {
  store.look({ ...(store.isMaze ? MAZE_VIEW : showing(store.bounds, map.size)), ...view });
}

/**
 * A link says everything, so the command line's choices count only when there is none.
 * @type {(store: Store, map: MapView) => void}
 */
function openLink(store, map) {
  const { start, sides } = store.world;
  const { view, settings, unread } = location.hash
    ? readLink(location.hash.slice(1))
    : fromPairs(Object.entries(start));
  const hasStep = settings.step !== "" && Number(settings.step) < sides.length;
  if (settings.step && !hasStep) unread.push("step");
  store.pin = null;
  store.set({ ...settings, step: hasStep ? settings.step : (start.step ?? "") });
  lookAt(store, map, view);
  if (unread.length) report(`These parts of the link make no sense here, and were left out: ${unread.join(", ")}.`);
}

/**
 * The program checks each new scene once before any tile is asked for. Settings that it refuses are taken back.
 * @type {(store: Store, map: MapView) => void}
 */
function followScene(store, map) {
  const nextSignal = oneAtATime();
  let [asked, step] = ["", ""];
  /** @type {{seed: string, palette: string}} */
  let accepted = { seed: DEFAULTS.seed, palette: DEFAULTS.palette };
  store.on(["settings"], async () => {
    const { shade, ...rest } = store.scene;
    const scene = shade === "level" ? { ...rest, shade } : rest;
    if (JSON.stringify(scene) === asked) return;
    asked = JSON.stringify(scene);
    const { settings } = store;
    if (settings.step !== step) map.tiles.clear();
    step = settings.step;
    map.tiles.setScene(null);
    try {
      await ask("scene", scene, nextSignal());
      accepted = { seed: settings.seed, palette: settings.palette };
      map.tiles.setScene(scene);
      map.repaint();
    } catch (error) {
      report(error);
      const isNew = settings.seed !== accepted.seed || settings.palette !== accepted.palette;
      if (error instanceof Refusal) store.set(isNew ? accepted : { route: "" });
    }
  });
}

async function main() {
  button("dismiss").addEventListener("click", clearError);
  const store = new Store(await askWorld());
  const map = new MapView(store);
  const tool = makeTool(store, () => openTab("poster"));
  const goHome = () => lookAt(store, map, fromPairs(Object.entries(store.world.start)).view);

  connectControls(store);
  connectNavigation(store, map, goHome);
  connectRoute(store, map);
  connectPoster(store, map);
  followScene(store, map);
  followPointers(map.canvas, store, tool);
  followKeys(map.canvas, store, tool, goHome);
  const saveLink = () => history.replaceState(null, "", `#${writeLink(store.view, store.settings)}`);
  store.on(["view", "settings"], afterPause(saveLink, 150));
  addEventListener("hashchange", () => openLink(store, map));

  // Some browsers bring back a form's state on reloading.
  input("tool-move").checked = true;
  openLink(store, map);
  connectTabs(store);
}

main().catch(report);
