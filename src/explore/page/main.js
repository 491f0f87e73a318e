// Starts the page.

import { connectControls, connectTabs, openTab } from "./controls.js";
import { button, clearError, input, report } from "./dom.js";
import { followKeys, followPointers } from "./gestures.js";
import { followHistory, goHome } from "./history.js";
import { MapView } from "./map.js";
import { connectNavigation } from "./navigation.js";
import { connectPoster } from "./poster.js";
import { connectRoute } from "./route.js";
import { followScene } from "./scene.js";
import { askWorld } from "./server.js";
import { Store } from "./store.js";
import { connectCopy, connectDownload } from "./taking.js";
import { makeTool } from "./tools.js";

async function main() {
  button("dismiss").addEventListener("click", clearError);
  const store = new Store(await askWorld());
  const map = new MapView(store);
  const tool = makeTool(store, () => openTab("poster"));

  connectControls(store);
  connectNavigation(store, map, () => goHome(store, map));
  connectRoute(store, map);
  connectPoster(store, map);
  connectDownload(store);
  connectCopy(store);
  followScene(store, map);
  followPointers(map.canvas, store, tool);
  followKeys(map.canvas, store, tool, () => goHome(store, map));

  // Some browsers bring back a form's state on reloading.
  input("tool-move").checked = true;
  followHistory(store, map);
  connectTabs(store);
}

main().catch(report);
