// Builds the player's elements. Users' text only ever goes into an attribute.

export const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];

/** Filled paths in a square of 16. */
const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L5.5 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7.5-5z",
  smaller: "M3 7h10v2H3z",
  larger: "M3 7h4V3h2v4h4v2H9v4H7V9H3z",
  fullScreen: "M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z",
};

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Record<string, string>, ...children: Node[]) => HTMLElementTagNameMap[Tag]} */
function newElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(button: HTMLButtonElement, icon: keyof ICONS, name: string, key: string) => HTMLButtonElement} */
export function labelButton(button, icon, name, key) {
  const namespace = "http://www.w3.org/2000/svg";
  const path = document.createElementNS(namespace, "path");
  path.setAttribute("d", ICONS[icon]);
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.append(path);
  button.replaceChildren(picture);
  button.setAttribute("aria-label", name);
  button.title = `${name} (${key})`;
  return button;
}

/** @type {(icon: keyof ICONS, name: string, key: string) => HTMLButtonElement} */
const newButton = (icon, name, key) => labelButton(newElement("button", { type: "button" }), icon, name, key);

/** @param {number} speed */
function speedOption(speed) {
  const text = speed < 1 ? `1/${1 / speed}×` : `${speed}×`;
  return new Option(text, String(speed), speed === 1, speed === 1);
}

/** @param {{description: string, frameCount: number}} film */
export function buildControls({ description, frameCount }) {
  const canvas = newElement("canvas", { role: "img", "aria-label": description });
  const stage = newElement("div", { class: "stage" }, canvas);

  const back = newButton("back", "Step back", "←");
  const play = newButton("play", "Play", "Space");
  const forward = newButton("forward", "Step forward", "→");
  const slider = newElement("input", { type: "range", max: String(frameCount - 1), "aria-label": "Frame" });
  const counter = newElement("span", { class: "counter" });
  const speed = newElement("select", { "aria-label": "Speed", title: "Speed (↑ ↓)" }, ...SPEEDS.map(speedOption));
  const smaller = newButton("smaller", "Zoom out", "-");
  const larger = newButton("larger", "Zoom in", "+");
  const fullScreen = newButton("fullScreen", "Full screen", "F");
  fullScreen.hidden = !document.fullscreenEnabled;

  const timeControls = newElement("div", { class: "time" }, back, play, forward, slider, counter);
  const viewControls = newElement("div", { class: "view" }, speed, smaller, larger, fullScreen);
  timeControls.hidden = frameCount === 1;
  speed.hidden = frameCount === 1;
  const bar = newElement("div", { class: "bar" }, timeControls, viewControls);
  const all = newElement("div", { class: "player", role: "group", "aria-label": "Player", tabindex: "0" }, stage, bar);
  return { all, stage, canvas, back, play, forward, slider, counter, speed, smaller, larger, fullScreen };
}
