// The element <gridreel-player>. Each has its own state and styles, so any number of them can share a page.

import { Clock } from "./clock.js";
import { SPEEDS, buildControls, labelButton } from "./controls.js";
import { Painter } from "./painter.js";
import { Patches } from "./patches.js";
import { Zoom } from "./zoom.js";

/** @import { Schedule } from "./clock.js" */

const TAG = "gridreel-player";
/** The frames that Shift with an arrow moves by. */
const LONG_STEP = 10;
/** In milliseconds. A tab gets no time while it is hidden, and should go on from where it was. */
const LONGEST_TICK = 1000;

class Player {
  #host;
  #steps;
  #clock;
  #controls;
  #painter;
  #zoom;
  #isPlaying = false;
  /** The browser's number for the next tick. */
  #nextTick = 0;

  /** @param {HTMLElement} host */
  constructor(host) {
    const image = /** @type {HTMLImageElement} */ (host.querySelector("img"));
    const template = /** @type {HTMLTemplateElement} */ (host.querySelector("template"));
    /** @type {Schedule} */
    const schedule = JSON.parse(host.querySelector("script")?.textContent ?? "");
    this.#host = host;
    this.#steps = schedule.steps;
    this.#clock = new Clock(schedule);
    this.#controls = buildControls({ description: image.alt, frameCount: schedule.steps.length });
    this.#painter = new Painter(new Patches(image.getAttribute("src") ?? ""), this.#controls.canvas);
    this.#zoom = new Zoom({ host, ...this.#controls });

    // The counter is as wide as it will ever be, so that the slider keeps still.
    this.#controls.counter.style.minWidth = `${this.#counterText(this.#lastFrame).length}ch`;
    // This hides the image, which stays so that a copy of the element is a player too.
    host.attachShadow({ mode: "open" }).append(template.content.cloneNode(true), this.#controls.all);
    // JupyterLab would otherwise take the keys for its own.
    host.setAttribute("data-lm-suppress-shortcuts", "true");
    this.#listen();
    this.#update();
  }

  get #lastFrame() {
    return this.#steps.length - 1;
  }

  start() {
    this.refit();
    this.#setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  stop() {
    this.#setPlaying(false);
  }

  refit() {
    this.#zoom.refit();
  }

  #listen() {
    const { canvas, back, play, forward, slider, smaller, larger, fullScreen } = this.#controls;
    canvas.onclick = () => this.#toggle();
    play.onclick = () => this.#toggle();
    back.onclick = () => this.#goTo(this.#clock.frame - 1);
    forward.onclick = () => this.#goTo(this.#clock.frame + 1);
    slider.oninput = () => this.#goTo(slider.valueAsNumber);
    smaller.onclick = () => this.#zoom.change(-1);
    larger.onclick = () => this.#zoom.change(1);
    fullScreen.onclick = () => this.#toggleFullScreen();
    // Refitting changes the height, and an observer must not resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.refit())).observe(this.#host);

    // A player that has the page to itself hears the keys without being clicked first.
    const isAlone = document.body.querySelectorAll(`:scope > :not(script)`).length === 1;
    const listener = isAlone && this.#host.parentElement === document.body ? document.body : this.#host;
    listener.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const frame = this.#clock.frame;
    const stride = event.shiftKey ? LONG_STEP : 1;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.#toggle(),
      arrowleft: () => this.#goTo(frame - stride),
      arrowright: () => this.#goTo(frame + stride),
      home: () => this.#goTo(0),
      end: () => this.#goTo(this.#lastFrame),
      arrowup: () => this.#changeSpeed(1),
      arrowdown: () => this.#changeSpeed(-1),
      "+": () => this.#zoom.change(1),
      "=": () => this.#zoom.change(1),
      "-": () => this.#zoom.change(-1),
      f: () => this.#toggleFullScreen(),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  #toggle() {
    if (this.#clock.hasEnded) this.#clock.seek(0);
    this.#setPlaying(!this.#isPlaying);
  }

  /** @param {number} frame */
  #goTo(frame) {
    this.#setPlaying(false);
    this.#clock.seek(Math.max(0, Math.min(frame, this.#lastFrame)));
    this.#update();
  }

  /** @param {1 | -1} direction */
  #changeSpeed(direction) {
    const { speed } = this.#controls;
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + direction, SPEEDS.length - 1));
  }

  #toggleFullScreen() {
    if (this.#host.matches(":fullscreen")) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.#host.requestFullscreen();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying && this.#lastFrame > 0;
    if (this.#isPlaying) labelButton(this.#controls.play, "pause", "Pause", "Space");
    else labelButton(this.#controls.play, "play", "Play", "Space");
    cancelAnimationFrame(this.#nextTick);
    if (this.#isPlaying) this.#nextTick = requestAnimationFrame((now) => this.#tick(now, now));
  }

  /** @type {(before: number, now: number) => void} */
  #tick(before, now) {
    const speed = Number(this.#controls.speed.value);
    this.#clock.advance(speed * Math.min(now - before, LONGEST_TICK));
    this.#update();
    if (this.#clock.hasEnded) this.#setPlaying(false);
    else this.#nextTick = requestAnimationFrame((next) => this.#tick(now, next));
  }

  /** Shows the frame that the clock is at. */
  #update() {
    const { slider, counter } = this.#controls;
    const frame = this.#clock.frame;
    this.#painter.show(frame);
    const text = this.#counterText(frame);
    if (text === counter.textContent) return;
    counter.textContent = text;
    slider.valueAsNumber = frame;
    slider.setAttribute("aria-valuetext", text);
  }

  /** @param {number} frame */
  #counterText(frame) {
    return `${this.#steps[frame]} / ${this.#steps.at(-1)}`;
  }
}

class PlayerElement extends HTMLElement {
  /** @type {Player | undefined} */
  #player;
  #refit = () => this.#player?.refit();

  connectedCallback() {
    this.#player ??= new Player(this);
    this.#player.start();
    addEventListener("resize", this.#refit);
  }

  disconnectedCallback() {
    this.#player?.stop();
    removeEventListener("resize", this.#refit);
  }
}

// Each player on a page brings this script along. As a module, it runs only once their contents have been parsed.
if (!customElements.get(TAG)) customElements.define(TAG, PlayerElement);
