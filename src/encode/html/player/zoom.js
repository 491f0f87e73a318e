// Sizes the canvas. It is enlarged only by whole numbers of the screen's own pixels, so all cells stay equal and sharp.

/** A smaller picture starts enlarged. In CSS pixels. */
const LEAST_SIDE = 400;
/** The height that the controls and the margins need, in CSS pixels. */
const SPARE_HEIGHT = 96;
const MOST_SCALE = 64;

export class Zoom {
  #host;
  #canvas;
  #stage;
  /** How many times the user has doubled the size that fits. */
  #doublings = 0;
  /** The screen's pixels for each of the picture's. */
  #scale = 1;

  /** @param {{host: HTMLElement, stage: HTMLElement, canvas: HTMLCanvasElement}} parts */
  constructor({ host, stage, canvas }) {
    this.#host = host;
    this.#stage = stage;
    this.#canvas = canvas;
  }

  /** Follows a change in the room that there is, or in the browser's own zoom. */
  refit() {
    const { width, height, style } = this.#canvas;
    this.#scale = this.#fittingScale() * 2 ** this.#doublings;
    if (this.#scale >= 1) this.#scale = Math.floor(this.#scale);
    style.width = `${(width * this.#scale) / devicePixelRatio}px`;
    style.height = `${(height * this.#scale) / devicePixelRatio}px`;
    // Shrinking without smoothing would drop whole lines of a grid.
    style.imageRendering = this.#scale < 1 ? "auto" : "pixelated";
    this.#stage.style.maxHeight = this.#doublings > 0 ? `${this.#roomDown()}px` : "";
  }

  /**
   * Doubles or halves the size, and keeps the middle of the view where it is.
   * @param {1 | -1} direction
   */
  change(direction) {
    if (direction > 0 && 2 * this.#scale > MOST_SCALE) return;
    const stage = this.#stage;
    const across = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth;
    const down = (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight;
    this.#doublings = Math.max(0, this.#doublings + direction);
    this.refit();
    stage.scrollLeft = across * stage.scrollWidth - stage.clientWidth / 2;
    stage.scrollTop = down * stage.scrollHeight - stage.clientHeight / 2;
  }

  #fittingScale() {
    const { width, height } = this.#canvas;
    const largest = devicePixelRatio * Math.min(this.#host.clientWidth / width, this.#roomDown() / height);
    if (this.#host.matches(":fullscreen")) return largest;
    const enlargement = Math.max(1, Math.floor(LEAST_SIDE / Math.max(width, height)));
    return Math.min(largest, Math.max(1, Math.round(devicePixelRatio * enlargement)));
  }

  #roomDown() {
    // A frame in a notebook may take its height from what is in it, so that says nothing of the room.
    const windowHeight = window.top === window ? innerHeight : screen.availHeight;
    return Math.max(windowHeight - SPARE_HEIGHT, windowHeight / 2);
  }
}
