// The frame as a poster: its region, its preview, and the command that makes it.

import { afterPause, button, element, find, input, messageOf, reveal, steadily, when } from "./dom.js";
import { fill, watch } from "./fields.js";
import { around, inside, shapeOf } from "./frame.js";
import { distantLevel, draw, isVast } from "./framing.js";
import { readPlace } from "./navigation.js";
import { brief, cellOf, grouped, readRegion, regionText } from "./numbers.js";
import { ask, askPlace, oneAtATime } from "./server.js";

/** @import { MapView } from "./map.js" */
/** @import { Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */

/** How much of the map "Use view" frames, so that the corners can be reached. */
const VIEW_SHARE = 0.7;

/**
 * Whether the poster can either look as the map did, or have every cell.
 * @param {Store} store
 */
function hasChoiceOfDetail(store) {
  const { mode, shape, text, shade } = store.settings;
  const isSettled = isVast(store) || mode !== "crop" || shape || text || shade === "distance";
  return distantLevel(store) !== null && !(store.isMaze && isSettled);
}

/**
 * What to ask the program for, if there is a frame.
 * @type {(store: Store) => Record<string, string> | null}
 */
export function order(store) {
  const { frame, paper, landscape, size, title, format, mode, exact, kind, shape, text, difficulty } = store.settings;
  if (!frame) return null;
  return {
    ...store.scene,
    frame,
    seen: exact && hasChoiceOfDetail(store) ? "" : String(distantLevel(store) ?? ""),
    title,
    format,
    ...(paper ? { paper, landscape } : { size }),
    ...(store.isMaze && { mode, shape, text, difficulty: kind === "labyrinth" ? "" : difficulty }),
  };
}

/** @type {(text: string, picture: Blob | null, notes?: string[], failed?: boolean) => void} */
function showSheet(text, picture, notes = [], failed = false) {
  const preview = find("preview", HTMLImageElement);
  URL.revokeObjectURL(preview.src);
  if (picture) preview.src = find("large-preview", HTMLImageElement).src = URL.createObjectURL(picture);
  element("enlarge").hidden = !picture;
  element("sheet-text").textContent = text;
  element("sheet").classList.toggle("failed", failed);
  element("sheet").ariaBusy = "false";
  steadily(() => (element("notes").textContent = notes.map((note) => `${messageOf(note).trim()}.`).join("\n")));
}

/** @param {string} command */
function showCommand(command) {
  // Lines break between options where they can.
  const words = command
    .split(/ (?=-)/)
    .map((word) => Object.assign(document.createElement("span"), { textContent: word }));
  steadily(() => element("command").replaceChildren(...words.flatMap((word, index) => (index ? [" ", word] : [word]))));
  reveal("recipe", command !== "");
}

/**
 * A labyrinth or a shape can fill only some regions. If the frame is not one, `refit` is given the nearest.
 * @type {(query: Record<string, string>, signal: AbortSignal, refit: (frame: string) => void) => Promise<void>}
 */
async function refresh(query, signal, refit) {
  let command = "";
  try {
    const plan = await (await ask("command", query, signal)).json();
    if (plan.region !== query.frame) return refit(plan.region);
    showCommand((command = plan.command));
    const response = await ask("preview", query, signal);
    const { width, height } = readRegion(plan.drawn);
    const cells = `${plan.step ? `Step ${plan.step}, ` : ""}${brief(width)} × ${brief(height)} cells`;
    const pixels = (response.headers.get("picture-size") ?? "").split("x").map(Number).map(grouped).join(" × ");
    const notes = decodeURIComponent(response.headers.get("picture-notes") ?? "").split("\n");
    showSheet(`${cells}, ${pixels} pixels`, await response.blob(), notes.filter(Boolean));
  } catch (error) {
    if (signal.aborted) return;
    showCommand(command);
    showSheet(messageOf(error), null, [], true);
  }
}

/** @type {(store: Store, map: MapView) => void} */
function followOrder(store, map) {
  const nextSignal = oneAtATime();
  let signal = nextSignal();
  /** @type {{query: ReturnType<typeof order>} | null} */
  let asked = null;
  let hasNewText = false;
  /** @param {string} frame */
  function refit(frame) {
    // Letters need many cells, so the frame may have outgrown the view.
    const view = map.viewOf(readRegion(frame));
    if (hasNewText && view.zoom < store.view.zoom) store.look(view);
    store.amend({ frame });
  }
  const refreshSoon = afterPause(() => asked?.query && refresh(asked.query, signal, refit), 120);

  store.on(["settings"], () => {
    const query = order(store);
    reveal("detail", hasChoiceOfDetail(store));
    if (JSON.stringify({ query }) === JSON.stringify(asked)) return;
    hasNewText = Boolean(query?.text) && query?.text !== asked?.query?.text;
    [asked, signal] = [{ query }, nextSignal()];
    if (query) {
      element("sheet").ariaBusy = "true";
      refreshSoon();
    } else {
      showCommand("");
      showSheet("Choose Frame and drag on the map, or press Use view.", null);
    }
  });
}

/**
 * A size without a place goes in the middle of the view.
 * @type {(store: Store, size: string) => Promise<string>}
 */
async function centred(store, size) {
  const region = await askPlace({ region: size });
  const middle = cellOf(store.view);
  return regionText(inside({ ...region, x: region.x + middle.x, y: region.y + middle.y }, store.bounds));
}

/** @type {(store: Store, map: MapView) => void} */
export function connectPoster(store, map) {
  const region = input("region");
  /** @type {string | null} */
  let shown = null;
  store.on(["settings"], () => store.settings.frame !== shown && fill(region, (shown = store.settings.frame)));
  /** @type {(frame: Region | null, zoom?: number) => void} */
  function setFrame(frame, zoom) {
    shown = null;
    store.set(draw(store, frame, zoom));
  }

  watch(region, async () => {
    const typed = region.value.trim();
    if (!typed) return setFrame(null);
    const frame = await readPlace(store, { region: /[-+−]/.test(typed) ? typed : await centred(store, typed) });
    const view = map.viewOf(frame);
    setFrame(frame, view.zoom);
    store.look(view);
  });
  when(button("frame-view"), "click", () => {
    const [{ width, height }, { top, right, bottom }] = [map.size, map.covered];
    const room = {
      width: Math.max(width / 2, Math.min(VIEW_SHARE * width, width - 2 * right)),
      height: Math.max(height / 2, Math.min(VIEW_SHARE * height, height - 2 * Math.max(top, bottom))),
    };
    const shape = shapeOf(store.settings) ?? room.width / room.height;
    input("tool-frame").checked = true;
    setFrame(around(store.view, Math.min(room.width, room.height * shape) / 2 ** store.view.zoom, shape, store.bounds));
  });
  when(button("frame-clear"), "click", () => setFrame(null));
  followOrder(store, map);
}
