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

export function clearError() {
  element("error").hidden = true;
}

/**
 * Runs `action` in place of what the browser would do, and shows any error.
 * @type {(target: HTMLElement, type: "click" | "submit" | "change", action: () => unknown) => void}
 */
export function when(target, type, action) {
  target.addEventListener(type, async (event) => {
    event.preventDefault();
    clearError();
    try {
      await action();
    } catch (error) {
      report(error);
    }
  });
}

/** @type {(action: () => void, milliseconds: number) => () => void} */
export function afterPause(action, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
