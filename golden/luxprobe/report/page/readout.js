// The values of one pixel, as they were judged.

/**
 * One pixel of one image, by channel. `one` stands for 1.
 * @typedef {{samples: Map<string, number>, one: number, encoded: boolean}} Pixel
 */

/**
 * Undefined while it loads, and outside the image.
 * @param {Loader} loader @param {Frame} frame @param {ImageFiles | undefined} files @param {Point} point
 * @returns {Pixel | undefined}
 */
function pixelOf(loader, frame, files, point) {
  const tile = tileAt(frame, point);
  const values = loader.values(files, tile);
  const [x, y] = [point.x - tile.x, point.y - tile.y];
  if (!values || x >= values.width || y >= values.height) return undefined;
  const { width, height, channels, samples, one, encoded } = values;
  return { samples: new Map(channels.map((name, i) => [name, samples[(i * height + y) * width + x]])), one, encoded };
}

/**
 * Where the reference is on a grid, the pixel of this one's block that was judged.
 * @param {Frame} frame @param {Point} pixel
 */
function judgedPixel({ width, height, reference_stride: stride }, { x, y }) {
  const inBlock = (/** @type {number} */ at, /** @type {number} */ size) => {
    const middle = Math.floor(at / stride) * stride + Math.floor(stride / 2);
    return Math.max(middle < size ? middle : middle - stride, 0);
  };
  return { x: inBlock(x, width), y: inBlock(y, height) };
}

/**
 * A code over its full scale, a whole number in full, or the shortest decimal that reads back as the same float.
 * @param {number} sample @param {number} one
 */
function formatSample(sample, one) {
  if (one !== 1) return `${sample}/${one}`;
  let digits = 1;
  while (digits < 9 && Math.fround(Number(sample.toPrecision(digits))) !== sample) ++digits;
  return formatNumber(sample, digits);
}

/** @param {number} value @param {string} text */
const signed = (value, text) => (value > 0 ? `+${text}` : text);

/**
 * @typedef {[label: string, cell: (channel: string) => string]} Row
 * @param {string} label @param {Pixel | undefined} pixel @param {typeof formatSample} format @returns {Row[]}
 */
function rowOf(label, pixel, format = formatSample) {
  const cell = (/** @type {string} */ channel) => {
    const sample = pixel?.samples.get(channel);
    return pixel && sample !== undefined ? format(sample, pixel.one) : "";
  };
  return pixel ? [[label, cell]] : [];
}

/**
 * The difference, and that as a share of `b`. Codes and light have none.
 * @param {Pixel | undefined} a @param {Pixel | undefined} b @returns {Row[]}
 */
function differenceRows(a, b) {
  if (!a || !b || a.encoded !== b.encoded) return [];
  const cell = (/** @type {(gap: number, other: number) => string} */ format) => (/** @type {string} */ channel) => {
    const [mine, other] = [a.samples.get(channel), b.samples.get(channel)];
    if (mine === undefined || other === undefined) return "";
    const gap = mine / a.one - other / b.one;
    return mine / a.one === other / b.one ? "0" : signed(gap, format(gap, other / b.one));
  };
  const areCodes = a.one === b.one && a.one > 1;
  return [
    ["Difference", cell((gap) => (areCodes ? `${Math.round(gap * a.one)}/${a.one}` : formatNumber(gap, 4)))],
    ["Relative", cell((gap, other) => `${formatNumber((100 * gap) / Math.abs(other), 3)}%`)],
  ];
}

/** @param {Pixel | undefined} pixel */
const isBlack = (pixel) => pixel !== undefined && [...pixel.samples.values()].every((sample) => sample === 0);

/**
 * @param {Loader} loader @param {Frame} frame @param {Rival} rival @param {Point} cursor
 * @returns {{point: Point, channels: string[], rows: Row[], note: string}}
 */
function readPixel(loader, frame, rival, cursor) {
  const wasJudged = rival.files === frame.reference;
  const point = wasJudged ? judgedPixel(frame, cursor) : cursor;
  const images = [frame.rendered, rival.files, ...(wasJudged ? [frame.error, frame.scale] : [])];
  const [rendered, other, error, scale] = images.map((files) => pixelOf(loader, frame, files, point));
  const channels = [...new Set([rendered, other].flatMap((pixel) => [...(pixel?.samples.keys() ?? [])]))];
  const rows = rowOf("Rendered", rendered);
  // Where no scale was stored: light where there should be none is an error, so with no error there was no reference.
  if (isBlack(scale ?? other) && isBlack(error) && !(isBlack(rendered) && isBlack(other))) {
    if (!isBlack(other)) rows.push(...rowOf(rival.label, other));
    return { point, channels, rows, note: "This pixel was not judged." };
  }

  rows.push(...rowOf(rival.label, other));
  // A probe divides by more than the reference where that is faint, so only its own figure is shown.
  rows.push(...differenceRows(rendered, other).slice(0, wasJudged && frame.error.tiles ? 1 : 2));
  rows.push(...rowOf("Error", error, (share) => `${formatNumber(100 * share, 3)}%`));
  rows.push(...rowOf("as a share of", scale));
  const stride = frame.reference_stride;
  const note = `One pixel of each ${stride} × ${stride} block has a reference, and the table shows that one.`;
  return { point, channels, rows, note: wasJudged && stride > 1 ? note : "" };
}

/** @param {ReturnType<typeof readPixel>} pixel */
const pixelTable = ({ point, channels, rows }) =>
  table(
    [`Pixel (${point.x}, ${point.y})`, ...channels],
    rows.map(([label, cell]) =>
      html("tr", {}, html("th", { scope: "row" }, label), ...channels.map((name) => html("td", {}, cell(name)))),
    ),
  );
