// Finding the page's elements, and showing errors. Users' text only ever goes into `textContent` and `value`.

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^(?!gridreel)[a-z]/, (letter) => letter.toUpperCase());
}

/** @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  element("error").hidden = false;
  element("error-text").textContent = messageOf(error);
}

/**
 * Below any error that is already shown.
 * @param {unknown} error
 */
export function reportAlso(error) {
  const shown = element("error").hidden ? "" : (element("error-text").textContent ?? "");
  report(error);
  const latest = element("error-text").textContent ?? "";
  if (shown) element("error-text").textContent = shown.includes(latest) ? shown : `${shown}\n${latest}`;
}

export function clearError() {
  element("error").hidden = true;
}

/**
 * Runs `action` in place of what the browser would do, and shows any error.
 * @type {(target: HTMLElement, type: "click" | "submit", action: (event: Event) => unknown) => void}
 */
export function when(target, type, action) {
  target.addEventListener(type, async (event) => {
    event.preventDefault();
    clearError();
    try {
      await action(event);
    } catch (error) {
      report(error);
    }
  });
}

/**
 * What waits for the button that is being pressed, if one is.
 * @type {(() => void)[] | null}
 */
let waiting = null;
addEventListener("mousedown", ({ target, button: which }) => {
  if (which === 0 && target instanceof Element && target.closest("button, .segments")) waiting ??= [];
});
addEventListener("mouseup", () =>
  setTimeout(() => {
    waiting?.forEach((change) => change());
    waiting = null;
  }),
);

/**
 * Changes the layout, but not in the middle of a click, which would then miss. Pressing a button leaves a field, and
 * that is just when the field's value takes effect.
 * @param {() => void} change
 */
export function steadily(change) {
  if (waiting) waiting.push(change);
  else change();
}

/** @type {(id: string, isShown: boolean) => void} */
export const reveal = (id, isShown) => steadily(() => (element(id).hidden = !isShown));

/** @type {(action: () => void, milliseconds: number) => () => void} */
export function afterPause(action, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
