// Mouse, touch and keyboard on the map.

import { allowedZoom, pinned, toWorld } from "./camera.js";

/** @import { Spot } from "./camera.js" */
/** @import { Store } from "./store.js" */
/** @typedef {{move: (spot: Spot) => void, end: (finished: boolean) => void}} Drag */
/**
 * @typedef {object} Tool
 * @property {(spot: Spot) => Drag | null} grab What a drag from here does, if not move the map.
 * @property {(spot: Spot) => string} cursor
 * @property {(spot: Spot) => void} pick
 * @property {() => void} cancel
 */

/** A press that moves fewer pixels than this is a tap. */
const SLOP = 5;
const DOUBLE_TAP = { milliseconds: 350, pixels: 12 };
const KEY_STRIDE = 80;
/** @type {Record<string, Spot | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @type {(a: Spot, b: Spot) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(canvas: HTMLElement, event: MouseEvent) => Spot} */
function spotOf(canvas, event) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
}

/** @type {(canvas: HTMLElement, store: Store, tool: Tool) => void} */
export function followPointers(canvas, store, tool) {
  /** @type {Map<number, Spot>} */
  const fingers = new Map();
  /** @type {Drag | null} */
  let drag = null;
  /**
   * Where the press began, while it may still be a tap.
   * @type {Spot | null}
   */
  let press = null;
  let lastTap = { x: 0, y: 0, time: -Infinity };

  const grip = () => {
    const [a = { x: 0, y: 0 }, b = a] = fingers.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.log2(Math.max(1, distance(a, b))) };
  };
  // The point that the fingers took hold of stays under them.
  const takeHold = () => ({ point: toWorld(store.view, grip().middle), zoom: store.view.zoom - grip().spread });
  let hold = takeHold();

  /** @type {(spot: Spot, time: number) => void} */
  function tap(spot, time) {
    const isDouble = time - lastTap.time < DOUBLE_TAP.milliseconds && distance(spot, lastTap) < DOUBLE_TAP.pixels;
    lastTap = { ...spot, time: isDouble ? -Infinity : time };
    if (!isDouble) return tool.pick(spot);
    store.setPin(null);
    store.zoomBy(1, spot);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spotOf(canvas, event));
    drag?.end(false);
    press = fingers.size === 1 && event.button === 0 ? spotOf(canvas, event) : null;
    drag = press && tool.grab(press);
    hold = takeHold();
  });

  canvas.addEventListener("pointermove", (event) => {
    const spot = spotOf(canvas, event);
    if (!fingers.has(event.pointerId)) {
      canvas.style.cursor = tool.cursor(spot);
      return;
    }
    fingers.set(event.pointerId, spot);
    if (press && distance(press, spot) < SLOP) return;
    press = null;
    if (drag) drag.move(spot);
    else store.look(pinned(hold.point, grip().middle, allowedZoom(hold.zoom + grip().spread, store.bounds)));
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (!fingers.delete(event.pointerId)) return;
    const isLifted = event.type === "pointerup";
    if (press && isLifted) tap(press, event.timeStamp);
    else drag?.end(isLifted);
    [press, drag, hold] = [null, null, takeHold()];
  }
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);

  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in small steps.
    const perLevel = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 6 : event.ctrlKey ? 80 : 200;
    store.zoomBy(-event.deltaY / perLevel, spotOf(canvas, event));
    hold = takeHold();
  }
  canvas.addEventListener("wheel", turn, { passive: false });
}

/** @type {(canvas: HTMLElement, store: Store, tool: Tool, goHome: () => void) => void} */
export function followKeys(canvas, store, tool, goHome) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    "+": () => store.zoomBy(1),
    "=": () => store.zoomBy(1),
    "-": () => store.zoomBy(-1),
    PageUp: () => store.zoomBy(10),
    PageDown: () => store.zoomBy(-10),
    Home: goHome,
    Enter: () => tool.pick({ x: 0, y: 0 }),
    Escape: tool.cancel,
  };
  // Whoever clicks a control is not steering it by keys, so those go back to the map.
  document.addEventListener("click", ({ target, detail }) => {
    const control = detail > 0 && target instanceof Element && target.closest("button, summary, [type=radio]");
    if (control instanceof HTMLElement) control.blur();
  });
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const isSpare = target instanceof HTMLElement && target.matches("button, summary") && event.key !== "Enter";
    const isOurs =
      (target === canvas || target === document.body || isSpare) && !document.querySelector(":popover-open");
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, action] = [ARROWS[event.key], actions[event.key]];
    const stride = event.shiftKey ? Math.max(1, 2 ** store.view.zoom) : KEY_STRIDE;
    if (arrow) store.look(toWorld(store.view, { x: arrow.x * stride, y: arrow.y * stride }));
    action?.();
    if (arrow || action) event.preventDefault();
  });
}
