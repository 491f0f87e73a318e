// What is typed or chosen takes effect when its field is left. A button that acts on it first waits for that.

import { clearError, report } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * Each field's last value, and what came of it: `null`, or why it was refused.
 * @type {Map<Control, {value: string, fault: Promise<unknown>} | null>}
 */
const entries = new Map();

/** @param {Control} control */
function check(control) {
  if (control.validity.valid) return;
  throw new Error(`${control.labels?.[0]?.firstChild?.textContent?.trim()}: ${control.validationMessage}`);
}

/**
 * A value that `enter` refuses stays in its field, to be put right.
 * @type {(control: Control, enter: () => unknown) => void}
 */
export function watch(control, enter) {
  async function attempt() {
    try {
      check(control);
      await enter();
      control.ariaInvalid = null;
      return null;
    } catch (error) {
      control.ariaInvalid = "true";
      report(error);
      return error;
    }
  }
  entries.set(control, null);
  control.addEventListener("change", () => {
    clearError();
    entries.set(control, { value: control.value, fault: attempt() });
  });
}

/** @type {(control: Control, value: string) => void} */
export function fill(control, value) {
  control.value = value;
  control.ariaInvalid = null;
}

/** Waits until the settings are what the fields show, and throws if one cannot be. */
export async function entered() {
  // On some phones, a tap on a button leaves the focus in the field.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  for (const [control, entry] of entries) {
    const fault = await entry?.fault;
    if (!control.checkVisibility()) continue;
    check(control);
    if (fault && control.value === entry?.value) throw fault;
  }
}
