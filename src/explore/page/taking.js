// Download and Copy. Each acts on what the fields show at the click, however stale the preview still is.

import { button, element, when } from "./dom.js";
import { entered } from "./fields.js";
import { order } from "./poster.js";
import { ask } from "./server.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
async function currentOrder(store) {
  await entered();
  const query = order(store);
  if (!query) throw new Error("Nothing is framed yet. Choose Frame and drag on the map, or press Use view.");
  return query;
}

/** @param {Response} response */
async function save(response) {
  const download = /filename="(.*)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Store} store */
export function connectDownload(store) {
  /**
   * The files that are being drawn, by their queries.
   * @type {Map<string, AbortController>}
   */
  const running = new Map();
  let latest = "";
  const showProgress = (idle = "") => {
    const files = running.size === 1 ? "the file" : `${running.size} files`;
    element("progress-text").textContent = running.size ? `Drawing ${files}…` : idle;
    element("progress").hidden = !running.size && !idle;
    button("cancel").hidden = !running.size;
  };

  when(button("download"), "click", async (event) => {
    const query = await currentOrder(store);
    const [key, request] = [JSON.stringify(query), new AbortController()];
    // A small file is done before the second click of a double one.
    if (running.has(key) || (key === latest && event instanceof MouseEvent && event.detail > 1)) return;
    latest = key;
    running.set(key, request);
    showProgress();
    try {
      await save(await ask("file", query, request.signal));
    } finally {
      running.delete(key);
      showProgress(request.signal.aborted ? "The download was cancelled." : "");
    }
  });
  when(button("cancel"), "click", () => running.forEach((request) => request.abort()));
  store.on(["settings"], () => showProgress());
}

/** @param {Store} store */
export function connectCopy(store) {
  const copy = button("copy");
  async function command() {
    const plan = await (await ask("command", await currentOrder(store))).json();
    return new Blob([plan.command], { type: "text/plain" });
  }
  when(copy, "click", async () => {
    copy.textContent = "Copy";
    const text = command();
    // Safari lets only the click itself write, so it is given a promise. Why that failed says more than the clipboard.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]).finally(() => text);
    copy.textContent = "Copied";
  });
  store.on(["settings"], () => (copy.textContent = "Copy"));
}
