// What a press on the map does: under Move it picks a route's ends, and under Frame it draws, moves or resizes.

import { edgesOnScreen, toWorld } from "./camera.js";
import { clearError, element, input } from "./dom.js";
import { inside, nearestCorner, shapeOf, stretched } from "./frame.js";
import { draw } from "./framing.js";
import { cellOf } from "./numbers.js";

/** @import { Spot } from "./camera.js" */
/** @import { Tool } from "./gestures.js" */
/** @import { Point, Region } from "./numbers.js" */
/** @import { Store } from "./store.js" */

/** How many pixels from a corner still take hold of it. */
const REACH = 18;

/**
 * The part of the frame at `spot`: a corner, given as the opposite one, or the inside.
 * @type {(store: Store, spot: Spot) => {cursor: string, anchor?: Point, body?: Region}}
 */
function partAt({ frame, view }, { x, y }) {
  if (!frame) return { cursor: "crosshair" };
  const { left, top, right, bottom } = edgesOnScreen(view, frame);
  const [isLeft, isTop] = [x < (left + right) / 2, y < (top + bottom) / 2];
  if (Math.hypot(x - (isLeft ? left : right), y - (isTop ? top : bottom)) < REACH) {
    const anchor = { x: frame.x + (isLeft ? frame.width : 0n), y: frame.y + (isTop ? frame.height : 0n) };
    return { cursor: isLeft === isTop ? "nwse-resize" : "nesw-resize", anchor };
  }
  return x > left && x < right && y > top && y < bottom ? { cursor: "move", body: frame } : { cursor: "crosshair" };
}

/** @type {(store: Store, isFraming: boolean) => string} */
function hint({ frame, isMaze, pin, settings }, isFraming) {
  if (isFraming) return frame ? "" : "Drag a frame around what you like.";
  if (pin) return "Now pick the other end.";
  return isMaze && !settings.route && !frame ? "Pick two cells to see the route between them." : "";
}

/** @type {(store: Store, onFramed: () => void) => Tool} */
export function makeTool(store, onFramed) {
  const [moving, framing] = [input("tool-move"), input("tool-frame")];
  for (const choice of [moving, framing]) choice.addEventListener("change", () => store.setPin(null));
  store.on(["settings"], () => (element("hint").textContent = hint(store, framing.checked)));

  return {
    cursor: (spot) => (framing.checked ? partAt(store, spot).cursor : ""),

    grab(spot) {
      if (!framing.checked) return null;
      const [{ settings, drawn, revision }, start] = [store, nearestCorner(toWorld(store.view, spot))];
      const { anchor = start, body } = partAt(store, spot);
      return {
        move(to) {
          const reach = nearestCorner(toWorld(store.view, to));
          const frame = body
            ? inside({ ...body, x: body.x + reach.x - start.x, y: body.y + reach.y - start.y }, store.bounds)
            : stretched(anchor, reach, shapeOf(store.settings), store.bounds);
          // The whole drag is one change.
          if (store.revision === revision) store.set(draw(store, frame));
          else store.amend(draw(store, frame));
        },
        end(finished) {
          if (finished) return onFramed();
          store.drawn = drawn;
          store.amend({ frame: settings.frame, seen: settings.seen });
        },
      };
    },

    pick(spot) {
      if (framing.checked || !store.isMaze) return;
      const { x, y } = inside({ ...cellOf(toWorld(store.view, spot)), width: 1n, height: 1n }, store.bounds);
      const { pin } = store;
      clearError();
      store.setPin(pin ? null : { x, y });
      if (pin) store.set({ route: `${pin.x},${pin.y}:${x},${y}` });
    },

    cancel() {
      if (store.pin) store.setPin(null);
      else store.set(framing.checked ? draw(store, null) : { route: "" });
    },
  };
}
