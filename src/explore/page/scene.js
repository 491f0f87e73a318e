// The program checks each new scene once before any tile is asked for. What it refuses is taken back, and nothing else.

import { reportAlso } from "./dom.js";
import { isName } from "./link.js";
import { Refusal, ask, oneAtATime } from "./server.js";

/** @import { MapView } from "./map.js" */
/** @import { Store } from "./store.js" */
/** @typedef {Record<string, string>} Scene */

/**
 * As much of `scene` as the program accepts, tried a setting at a time. One that it refuses may have its `earlier` value.
 * @type {(scene: Scene, earlier: Scene, signal: AbortSignal) => Promise<Scene>}
 */
async function acceptedPart(scene, earlier, signal) {
  /** @type {Scene} */
  const kept = {};
  for (const [name, wanted] of Object.entries(scene)) {
    for (const value of new Set([wanted, earlier[name] ?? wanted])) {
      try {
        await ask("scene", { ...kept, [name]: value }, signal);
        kept[name] = value;
        break;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (value === wanted) reportAlso(error);
      }
    }
  }
  return kept;
}

/** @type {(store: Store, map: MapView) => void} */
export function followScene(store, map) {
  const nextSignal = oneAtATime();
  let [asked, step] = ["", ""];
  let [accepted, lastRevision] = [/** @type {Scene} */ ({}), store.revision];

  /** @type {(scene: Scene, earlier: Scene, signal: AbortSignal) => Promise<void>} */
  async function show(scene, earlier, signal) {
    try {
      await ask("scene", scene, signal);
      accepted = scene;
      map.tiles.setScene(scene);
      map.repaint();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const kept = await acceptedPart(scene, earlier, signal);
      const names = Object.keys(scene).filter(isName);
      const refused = names.filter((name) => kept[name] !== scene[name]);
      if (!refused.length) throw error;
      store.amend(Object.fromEntries(refused.map((name) => [name, kept[name] ?? store.usual[name]])));
    }
  }

  store.on(["settings"], () => {
    // A link owes nothing to what was shown before it.
    const earlier = store.revision === lastRevision ? {} : accepted;
    lastRevision = store.revision;
    const { shade, ...rest } = store.scene;
    const scene = shade === "level" ? { shade, ...rest } : rest;
    if (JSON.stringify(scene) === asked) return;
    asked = JSON.stringify(scene);
    if (store.settings.step !== step) map.tiles.clear();
    step = store.settings.step;
    map.tiles.setScene(null);
    show(scene, earlier, nextSignal()).catch(reportAlso);
  });
}
