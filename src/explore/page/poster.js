// Taking the frame away: its preview, its download, and the command that makes the same file.

import { showing } from "./camera.js";
import { afterPause, button, element, find, input, messageOf, when } from "./dom.js";
import { around, inside, rescaled, shapeOf } from "./frame.js";
import { readPlace } from "./navigation.js";
import { brief, cellOf, grouped, longestSide, readRegion, regionText } from "./numbers.js";
import { ask, askPlace, oneAtATime } from "./server.js";

/** @import { MapView } from "./map.js" */
/** @import { Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */

/** A fractal's frame with more cells a side than the first has too many for a picture. The second are clear. */
const CROWDED_SIDE = 8192;
const CLEAR_SIDE = 1200;
/** How much of the map "Use view" frames, so that the corners can be reached. */
const VIEW_SHARE = 0.7;

/** @param {Store} store */
const isCrowded = ({ isMaze, frame }) => !isMaze && frame !== null && longestSide(frame) > CROWDED_SIDE;

/**
 * What to ask the program for.
 * @type {(store: Store, frame: Region) => Record<string, string>}
 */
function order(store, frame) {
  const { paper, landscape, size, title, format, mode, exact } = store.settings;
  const wanted = {
    ...store.scene,
    frame: regionText(frame),
    title,
    format,
    ...(paper ? { paper, landscape } : { size }),
  };
  if (store.isMaze) return { ...wanted, mode };
  if (exact || !isCrowded(store)) return wanted;
  // Averaged, a deep step is a flat tint, so the map shows an earlier one. The poster should be what was seen.
  /** @param {number} step */
  const frameAt = (step) => rescaled(frame, store.bounds.width, store.sideAt(step));
  let step = Number(store.settings.step);
  while (step > 0 && longestSide(frameAt(step)) > CLEAR_SIDE) step--;
  return { ...wanted, step: String(step), frame: regionText(frameAt(step)) };
}

/** @type {(text: string, picture: Blob | null, failed?: boolean) => void} */
function showSheet(text, picture, failed = false) {
  const preview = find("preview", HTMLImageElement);
  URL.revokeObjectURL(preview.src);
  if (picture) preview.src = find("large-preview", HTMLImageElement).src = URL.createObjectURL(picture);
  element("enlarge").hidden = !picture;
  element("sheet-text").textContent = text;
  element("sheet").classList.toggle("failed", failed);
  element("sheet").ariaBusy = "false";
}

/** @param {string} command */
function showCommand(command) {
  // Lines break between options where they can.
  const words = command
    .split(/ (?=-)/)
    .map((word) => Object.assign(document.createElement("span"), { textContent: word }));
  element("command").replaceChildren(...words.flatMap((word, index) => (index ? [" ", word] : [word])));
  element("recipe").hidden = !command;
  button("copy").disabled = false;
  button("copy").textContent = "Copy";
}

/** @type {(store: Store, query: Record<string, string>, signal: AbortSignal) => Promise<void>} */
async function refresh(store, query, signal) {
  let command = "";
  try {
    const plan = await (await ask("command", query, signal)).json();
    // A labyrinth can be closed only around some regions, and the program picks the nearest.
    if (plan.region !== query.frame) return store.set({ frame: plan.region });
    showCommand((command = plan.command));
    const response = await ask("preview", query, signal);
    const { width, height } = readRegion(plan.region);
    const cells = `${query.step ? `Step ${query.step}, ` : ""}${brief(width)} × ${brief(height)} cells`;
    const pixels = (response.headers.get("picture-size") ?? "").split("x").map(Number).map(grouped).join(" × ");
    const notes = decodeURIComponent(response.headers.get("picture-notes") ?? "").split("\n");
    const remarks = notes.filter(Boolean).map((note) => `. Note: ${note}`);
    showSheet(`${cells}, ${pixels} pixels${remarks.join("")}`, await response.blob());
  } catch (error) {
    if (signal.aborted) return;
    showCommand(command);
    showSheet(messageOf(error), null, true);
  }
}

/** @param {Store} store */
function connectDownload(store) {
  const download = button("download");
  /** @type {AbortController | null} */
  let running = null;
  when(download, "click", async () => {
    if (running || !store.frame) return running?.abort();
    const name = `${store.world.kind}.${store.settings.format}`;
    running = new AbortController();
    download.textContent = "Drawing… Cancel";
    try {
      const file = await (await ask("file", order(store, store.frame), running.signal)).blob();
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } finally {
      running = null;
      download.textContent = "Download";
    }
  });
}

/** @type {(store: Store, map: MapView) => void} */
export function connectPoster(store, map) {
  const region = input("region");
  const nextSignal = oneAtATime();
  let signal = nextSignal();
  const refreshSoon = afterPause(() => store.frame && refresh(store, order(store, store.frame), signal), 120);

  /** @type {string | null} */
  let asked = null;
  store.on(["settings"], () => {
    const { frame } = store;
    const wanted = frame ? JSON.stringify([order(store, frame), store.settings.frame]) : "";
    if (wanted === asked) return;
    [asked, signal] = [wanted, nextSignal()];
    region.value = store.settings.frame;
    element("detail").hidden = !isCrowded(store);
    button("download").disabled = button("frame-clear").disabled = !frame;
    if (frame) {
      element("sheet").ariaBusy = "true";
      button("copy").disabled = true;
      refreshSoon();
    } else {
      showCommand("");
      showSheet("Choose Frame and drag on the map, or press Use view.", null);
    }
  });

  when(region, "change", async () => {
    const typed = region.value.trim();
    if (!typed) return store.set({ frame: "" });
    const frame = await readPlace(store, { region: /[-+−]/.test(typed) ? typed : await centred(store, typed) });
    store.set({ frame: regionText(frame) });
    store.look(showing(frame, map.size));
  });
  when(button("frame-view"), "click", () => {
    const { width, height } = map.size;
    const shape = shapeOf(store.settings) ?? width / height;
    const across = (VIEW_SHARE * Math.min(width, height * shape)) / 2 ** store.view.zoom;
    input("tool-frame").checked = true;
    store.set({ frame: regionText(around(store.view, across, shape, store.bounds)) });
  });
  when(button("frame-clear"), "click", () => store.set({ frame: "" }));
  when(button("copy"), "click", async () => {
    await navigator.clipboard.writeText(element("command").textContent ?? "");
    button("copy").textContent = "Copied";
  });
  connectDownload(store);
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
