// Exact places. A cell is a BigInt, and so is a point, which counts thousandths of a cell.

/** @typedef {{x: bigint, y: bigint}} Point */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Region */

export const UNIT = 1000n;

/** @type {(a: bigint, b: bigint) => bigint} */
export const floorDiv = (a, b) => a / b - (a % b < 0n ? 1n : 0n);

/** @type {<T extends number | bigint>(value: T, least: T, most: T) => T} */
export const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);

/** @type {(point: Point) => Point} */
export const cellOf = ({ x, y }) => ({ x: floorDiv(x, UNIT), y: floorDiv(y, UNIT) });

/** @type {(region: Region) => Point} */
export const middleOf = ({ x, y, width, height }) => ({
  x: x * UNIT + (width * UNIT) / 2n,
  y: y * UNIT + (height * UNIT) / 2n,
});

/** @type {(region: Region) => number} */
export const longestSide = ({ width, height }) => Math.max(Number(width), Number(height));

/** @param {bigint} thousandths */
export function toDecimal(thousandths) {
  const digits = String(thousandths).replace("-", "").padStart(4, "0");
  return `${thousandths < 0n ? "-" : ""}${digits.slice(0, -3)}.${digits.slice(-3)}`.replace(/\.?0*$/, "");
}

/** @param {string} text Digits, with any sign and up to three decimals. */
export function fromDecimal(text) {
  const [whole, decimals = ""] = text.split(".");
  return BigInt(`${whole}${decimals.padEnd(3, "0")}`);
}

/** @param {Region} region */
export function regionText({ x, y, width, height }) {
  return `${width}x${height}+${x}+${y}`.replaceAll("+-", "-");
}

/**
 * @param {string} text `WxH+X+Y` in plain digits.
 * @returns {Region}
 */
export function readRegion(text) {
  const [width = 1n, height = 1n, x = 0n, y = 0n] = (text.match(/-?\d+/g) ?? []).map(BigInt);
  return { x, y, width, height };
}

/** @param {bigint | number} number */
export const grouped = (number) => number.toLocaleString("en").replace("-", "−");

/**
 * In full up to a million, and roughly beyond that.
 * @param {bigint | number} number
 */
export function brief(number) {
  if (number <= 1e6) return grouped(number);
  const [digits, exponent = ""] = Number(number).toExponential(1).replace(".0", "").split("e+");
  const raised = exponent.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `${digits === "1" ? "" : `${digits}·`}10${raised}`;
}
