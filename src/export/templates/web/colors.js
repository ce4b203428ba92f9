// Inside this file, a colour is [red, green, blue, alpha], each from 0 to 255.
const toBytes = (digits) => (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** Takes "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa", the last two also without "#", or 0xrrggbb. */
function parse(color) {
  const isNumber = Number.isInteger(color) && color <= 0xffffff;
  const text = isNumber ? color.toString(16).padStart(6, "0") : color;
  const pattern = /^(#[0-9a-f]{3,4}|#?[0-9a-f]{6}|#?[0-9a-f]{8})$/i;
  const digits = typeof text === "string" && pattern.test(text) && text.replace("#", "");
  if (!digits) throw new Error(`"${color}" is not a colour such as "#3366cc".`);
  return toBytes((digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits) + "ff").slice(0, 4);
}

function oklab([red, green, blue]) {
  {{%common/oklab.formula}}
  return { l: lab_l, a: lab_a, b: lab_b };
}

/** The nearest of the project's colours, if the recipe has any. */
function confine(color) {
  if (data.project_colors.length === 0) return color;
  const { l, a, b } = oklab(color);
  let [least, nearest] = [Infinity];
  for (const candidate of data.project_colors.map(parse)) {
    const other = oklab(candidate);
    const apart = (l - other.l) ** 2 + {{tint_weight}} * ((a - other.a) ** 2 + (b - other.b) ** 2);
    if (apart < least) [least, nearest] = [apart, candidate];
  }
  return [...nearest.slice(0, 3), color[3]];
}
{{#indexed}}

/** What the recipe's dye makes of one colour of the art. */
function dyed(color, base, goal, folds) {
  const lab = oklab(color);
  {{%common/dye.formula}}
  return [red, green, blue];
}

function dyeEntries(part, anchor, color) {
  const target = part.folds ? confine(color) : color;
  const [base, goal] = [oklab(anchor), oklab(target)];
  return part.base.map(parse).map((old) => {
    const entry = [...dyed(old, base, goal, part.folds), Math.round((old[3] * target[3]) / 255)];
    return part.folds ? entry : confine(entry);
  });
}

/** Puts a costume's colours into `bytes`: its rows, then its own colours, then the cycles. */
function writeColors(costume, bytes) {
  const row = (number) => (paletteRows[number] ??= toBytes(data.colors[number]));
  data.starts.forEach((start, page) => {
    const [first, second, amount] = costume.rows.subarray(3 * page);
    const [from, to] = [row(first), row(second)];
    from.forEach((byte, i) => (bytes[4 * start + i] = byte + (to[i] - byte) * amount));
  });
  for (const [part, colors] of costume.own) {
    data.parts[part].cells.forEach((cell, i) => bytes.set(colors[i], 4 * cell));
  }
  data.cycles.forEach(({ cells }, i) => {
    const before = cells.map((cell) => bytes.slice(4 * cell, 4 * cell + 4));
    const step = costume.steps[i] ?? 0;
    cells.forEach((cell, j) => bytes.set(before.at((j - step) % cells.length), 4 * cell));
  });
}
{{/indexed}}
{{#soft}}

/** Puts a costume's rows into `bytes`. A cell holds a number in three bytes, and then its sign. */
function writeColors(costume, bytes) {
  costume.rows.forEach((value, i) => {
    const number = Math.abs(i % 4 === 2 ? Math.floor(value * 65536) : value);
    bytes.set([number >> 16, (number >> 8) & 255, number & 255, value < 0 ? 0 : 255], 4 * i);
  });
}
{{/soft}}
