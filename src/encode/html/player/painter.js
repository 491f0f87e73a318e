// Brings a canvas to any frame, by drawing the patches that lead there.

/** @import { Patch, Patches } from "./patches.js" */

/** @type {(outer: Patch, inner: Patch) => boolean} */
function covers(outer, inner) {
  const coversAcross = outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width;
  const coversDown = outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height;
  return coversAcross && coversDown;
}

export class Painter {
  #patches;
  #canvas;
  /** The frame that is on the canvas, and the one that should be. */
  #shown = -1;
  #wanted = -1;
  #isBusy = false;

  /**
   * @param {Patches} patches
   * @param {HTMLCanvasElement} canvas
   */
  constructor(patches, canvas) {
    this.#patches = patches;
    this.#canvas = canvas;
    canvas.width = patches.width;
    canvas.height = patches.height;
  }

  /**
   * Frames that are asked for while another is being decoded are skipped, except for the last.
   * @param {number} frame
   */
  async show(frame) {
    this.#wanted = frame;
    if (this.#isBusy || frame === this.#shown) return;
    this.#setBusy(true);
    try {
      while (this.#shown !== this.#wanted) await this.#paint(this.#wanted);
    } finally {
      this.#setBusy(false);
    }
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.#canvas.setAttribute("aria-busy", String(isBusy));
  }

  /** @param {number} frame */
  async #paint(frame) {
    const decode = async (/** @type {Patch} */ patch) => ({ patch, image: await this.#patches.decode(patch) });
    // All are decoded before any is drawn, so that the frames on the way are never seen.
    const decoded = await Promise.all(this.#patchesFor(frame).map(decode));
    const pen = this.#canvas.getContext("2d");
    for (const { patch, image } of decoded) {
      pen?.clearRect(patch.x, patch.y, patch.width, patch.height);
      pen?.drawImage(image, patch.x, patch.y);
      image.close();
    }
    this.#shown = frame;
  }

  /**
   * The patches that turn what is shown into `frame`, without those that a later one hides. A key frame hides all
   * that came before it.
   * @param {number} frame
   */
  #patchesFor(frame) {
    const first = frame > this.#shown ? this.#shown + 1 : 0;
    /** @type {Patch[]} */
    const needed = [];
    for (const patch of this.#patches.all.slice(first, frame + 1).reverse()) {
      const later = needed.at(-1);
      if (!later || !covers(later, patch)) needed.push(patch);
    }
    return needed.reverse();
  }
}
