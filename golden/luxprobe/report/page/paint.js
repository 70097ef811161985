// Pictures made from values, and the patches in which they cover what a pane shows.

/**
 * A picture whose top left corner is at a pixel of the frame, and each of whose own covers `step` x `step` of those.
 * @typedef {Point & {picture: HTMLImageElement | HTMLCanvasElement, step: number}} Patch
 * @typedef {{left: number, top: number, right: number, bottom: number, scale: number}} Region
 * @typedef {(region: Region) => Patch[]} Painter
 */

/** @param {number} encoded */
const srgbDecode = (encoded) => (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
/** @param {number} linear */
const srgbEncode = (linear) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);
const srgbCodes = Uint8ClampedArray.from({ length: 8192 }, (_, i) => 255 * srgbEncode(i / 8191));

/** @param {string} channel */
const isAlpha = (channel) => /(^|\.)A$/i.test(channel);

/**
 * One channel as linear values, or undefined if the image has no such channel.
 * @param {Values} values @param {string | undefined} channel @returns {ArrayLike<number> | undefined}
 */
function linearPlane({ width, height, channels, samples, one, encoded }, channel = "") {
  const index = channels.indexOf(channel);
  if (index < 0) return undefined;
  const plane = samples.subarray(index * width * height, (index + 1) * width * height);
  const decode = encoded && !isAlpha(channel) ? srgbDecode : undefined;
  if (one === 1) return decode ? plane.map(decode) : plane;
  const ofCode = Float32Array.from({ length: one + 1 }, (_, code) => decode?.(code / one) ?? code / one);
  const linear = new Float32Array(plane.length);
  for (let i = 0; i < plane.length; ++i) linear[i] = ofCode[plane[i]];
  return linear;
}

/** @param {ImageData} image */
function canvasOf(image) {
  const canvas = html("canvas", { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The colours, or one channel as grey.
 * @param {Values} values @param {string} channel @param {number} exposure
 */
function exposedPicture(values, channel, exposure) {
  const shown = channel !== allColors ? [channel] : values.channels.slice(0, 3);
  const planes = shown.map((name) => linearPlane(values, name));
  const none = new Float32Array(values.width * values.height);
  const [red = none, green = none, blue = none] = planes.length === 1 ? Array(3).fill(planes[0]) : planes;
  const code = (/** @type {number} */ value) => srgbCodes[(8191 * clamp(value * exposure, 0, 1) + 0.5) | 0];
  const image = new ImageData(values.width, values.height);
  const rgba = image.data.fill(255);
  for (let pixel = 0; pixel < none.length; ++pixel) {
    rgba[4 * pixel] = code(red[pixel]);
    rgba[4 * pixel + 1] = code(green[pixel]);
    rgba[4 * pixel + 2] = code(blue[pixel]);
    if (!Number.isFinite(red[pixel] + green[pixel] + blue[pixel])) rgba.set(data.not_finite, 4 * pixel);
  }
  return canvasOf(image);
}

/**
 * The heat colours span the relative differences from `least` to 100%, in equal ratios. Each is of the larger value, or
 * of a thousandth of white, as in a sweep's drift.
 * @param {Values} a @param {Values} b @param {string} channel @param {number} exposure @param {number} least
 */
function differencePicture(a, b, channel, exposure, least) {
  const image = new ImageData(Math.min(a.width, b.width), Math.min(a.height, b.height));
  const { width, height } = image;
  const worst = new Float32Array(width * height);
  for (const name of channel === allColors ? a.channels : [channel]) {
    const [ofA, ofB] = [linearPlane(a, name), linearPlane(b, name)];
    for (let y = 0; ofA && ofB && y < height; ++y) {
      for (let x = 0; x < width; ++x) {
        const mine = ofA[y * a.width + x];
        const other = ofB[y * b.width + x];
        if (mine === other) continue;
        const share = Math.abs(mine - other) / Math.max(Math.abs(mine), Math.abs(other), 1e-3 / exposure);
        worst[y * width + x] = Math.max(worst[y * width + x], share);
      }
    }
  }
  const rgba = image.data.fill(255);
  worst.forEach((share, pixel) => {
    const heat = share < least ? 0 : clamp(1 - Math.log(share) / Math.log(least), 0, 1);
    rgba.set(
      Number.isFinite(share) ? data.heat[Math.round(heat * (data.heat.length - 1))] : data.not_finite,
      4 * pixel,
    );
  });
  return canvasOf(image);
}

/**
 * The tiles that show more of a region than the overview can, unless they are too many to load in a moment.
 * @param {Frame} frame @param {Region} region
 */
function detailTiles(frame, { left, top, right, bottom, scale }) {
  const mostTiles = 12;
  if (overviewOf(frame).step === 1 || scale * overviewOf(frame).step <= 1) return [];
  const first = tileAt(frame, { x: Math.max(left, 0), y: Math.max(top, 0) });
  const tiles = [];
  for (let y = first.y; y < Math.min(bottom, frame.height); y += data.tile_side) {
    for (let x = first.x; x < Math.min(right, frame.width); x += data.tile_side) tiles.push(tileAt(frame, { x, y }));
  }
  return tiles.length <= mostTiles ? tiles : [];
}

/**
 * What `paint` makes of the same tile of each image, as far as that has been made.
 * @param {Loader} loader @param {ImageFiles[]} images @param {Tile[]} tiles @param {string} look
 * @param {(values: Values[]) => HTMLCanvasElement} paint @returns {Patch[]}
 */
function paintedPatches(loader, images, tiles, look, paint) {
  return tiles.flatMap((tile) => {
    const values = images.flatMap((files) => loader.values(files, tile) ?? []);
    const key = JSON.stringify([tile.suffix, ...images.map((files) => files.tiles)]);
    const picture = values.length === images.length && loader.get(key, () => paint(values), look);
    return picture ? { ...tile, picture } : [];
  });
}

/**
 * An image's own picture, at once.
 * @param {Loader} loader @param {Frame} frame @param {ImageFiles} files @returns {Patch[]}
 */
function picturePatch(loader, frame, files) {
  const picture = loader.picture(files);
  const isOverview = files.picture === `${files.tiles}.png`;
  return picture ? [{ x: 0, y: 0, picture, step: isOverview ? overviewOf(frame).step : 1 }] : [];
}

/**
 * That picture, and over it whatever only the values can show: another exposure, one channel, or more detail.
 * @param {Loader} loader @param {Frame} frame @param {ImageFiles} files @param {View} view @returns {Painter}
 */
const imagePainter =
  (loader, frame, files, { channel, ev }) =>
  (region) => {
    if (loader.picture(files) === undefined) return [];
    const stored = picturePatch(loader, frame, files);
    const suffices = stored.length > 0 && ev === 0 && channel === allColors;
    if (suffices && stored[0].step === 1) return stored;
    const tiles = [...(suffices ? [] : [overviewOf(frame)]), ...detailTiles(frame, region)];
    const exposure = (isAlpha(channel) ? 1 : frame.exposure) * 2 ** ev;
    const paint = (/** @type {Values[]} */ [values]) => exposedPicture(values, channel, exposure);
    return [...stored, ...paintedPatches(loader, [files], tiles, `${channel} ${exposure}`, paint)];
  };

/**
 * @param {Loader} loader @param {Frame} frame @param {ImageFiles} rival @param {View} view @param {number} least
 * @returns {Painter}
 */
const differencePainter =
  (loader, frame, rival, { channel }, least) =>
  (region) =>
    paintedPatches(
      loader,
      [frame.rendered, rival],
      [overviewOf(frame), ...detailTiles(frame, region)],
      channel,
      ([a, b]) => differencePicture(a, b, channel, frame.exposure, least),
    );
