// Places as people type them. The page writes `1,000` for a thousand, and the program reads a comma as between x and y.

const GROUPED = /^[-+−]?[1-9]\d{0,2}(,\d{3})+$/;

/** @param {string} text */
const isNumber = (text) => GROUPED.test(text) || /^[^\s,]+$/.test(text);

/**
 * `X,Y` for the program. Where commas both group digits and part x from y, a space tells which is which.
 * @param {string} typed
 */
export function plainCell(typed) {
  const text = typed
    .trim()
    .replace(/^\((.*)\)$|^x\s*(.*)\sy\s*(.*)$/i, (_, bare, x, y) => bare ?? `${x} ${y}`)
    .trim();
  const readings = [...text.matchAll(/\s*,\s*|\s+/g)]
    .map(({ index, 0: gap }) => ({ gap, x: text.slice(0, index), y: text.slice(index + gap.length) }))
    .filter(({ gap, x, y }) => isNumber(x) && isNumber(y) && !(gap === "," && /^0\d\d(,|$)/.test(y)));
  const [only, other] = readings;
  if (only && !other) return `${only.x.replaceAll(",", "")},${only.y.replaceAll(",", "")}`;
  if (other || GROUPED.test(text)) throw new Error("Give both x and y, with a space between them, as in 1,000, 2,000.");
  return text;
}

/** @param {string} typed */
export const plainRegion = (typed) =>
  typed.replace(/\d[\d,]*/g, (digits) => (GROUPED.test(digits) ? digits.replaceAll(",", "") : digits));
