// The true values of images, and pictures made from them.
//
// A page opened from a folder may neither fetch a file nor read an image's pixels, but it may load a script. So each
// image's values come as a script that calls luxValues, loaded when the frame is first shown.

/**
 * `bytes` is the size of a sample: 1 or 2 for whole numbers that span 0 to 1 in sRGB, 4 for linear floats. `samples`
 * is base64 of zlib of the first byte of every sample, then the second, and so on, lowest first.
 * @typedef {{width: number, height: number, channels: string[], bytes: number, samples: string}} PackedValues
 * @typedef {{width: number, height: number, channels: string[], scale: number,
 *   samples: Uint8Array | Uint16Array | Float32Array}} Values
 */

/** @type {Map<number, (packed: PackedValues) => void>} */
const awaitedValues = new Map();

/** @param {number} index @param {PackedValues} packed */
function luxValues(index, packed) {
  awaitedValues.get(index)?.(packed);
  awaitedValues.delete(index);
}

/** @param {PackedValues} packed @returns {Promise<Values>} */
async function unpack({ width, height, channels, bytes, samples }) {
  const text = atob(samples);
  const compressed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const inflate = new (Reflect.get(window, "DecompressionStream"))("deflate");
  const planes = new Uint8Array(await new Response(new Response(compressed).body?.pipeThrough(inflate)).arrayBuffer());
  const joined = new Uint8Array(planes.length);
  const count = planes.length / bytes;
  for (let plane = 0; plane < bytes; ++plane) {
    for (let i = 0; i < count; ++i) joined[i * bytes + plane] = planes[plane * count + i];
  }
  const typed = bytes === 4 ? new Float32Array(joined.buffer) : bytes === 2 ? new Uint16Array(joined.buffer) : joined;
  return { width, height, channels, scale: bytes === 4 ? 1 : 256 ** bytes - 1, samples: typed };
}

/** @param {string} file @returns {Promise<Values | undefined>} */
async function loadValues(file) {
  const index = valuesIndex.get(file);
  if (index === undefined) return undefined;
  const script = html("script", { src: fileUrl(`${data.folder}/${index}.js`) });
  /** @type {PackedValues | undefined} */
  const packed = await new Promise((resolve) => {
    const earlier = awaitedValues.get(index);
    awaitedValues.set(index, (result) => [earlier?.(result), resolve(result)]);
    script.onerror = () => resolve(undefined);
    document.head.append(script);
  });
  script.remove();
  return packed && unpack(packed);
}

/** @param {string} file @returns {Promise<HTMLImageElement | undefined>} */
function loadPicture(file) {
  return new Promise((resolve) => {
    if (file === "") return resolve(undefined);
    const image = html("img", { src: fileUrl(file) });
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
  });
}

/**
 * The stored samples of one pixel; none outside the image.
 * @param {Values} values @param {number} x @param {number} y
 */
function pixelAt({ width, height, channels, samples }, x, y) {
  const first = (y * width + x) * channels.length;
  return x < width && y < height ? Array.from(samples.subarray(first, first + channels.length)) : [];
}

/**
 * The shortest decimal that reads back as the same 32-bit float.
 * @param {number} value
 */
function formatSample(value) {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) ++digits;
  return formatNumber(value, digits);
}

/** @param {number} encoded */
const srgbDecode = (encoded) => (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);
/** @param {number} linear */
const srgbEncode = (linear) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);

/**
 * Red (0), green or blue of the pixel with a given index, in linear light.
 * @param {Values} values
 */
function linearReader({ channels, samples, scale }) {
  const step = channels.length;
  const colorStep = step < 3 ? 0 : 1;
  const decoded = Float32Array.from({ length: scale + 1 }, (_, code) => srgbDecode(code / scale));
  return (/** @type {number} */ pixel, /** @type {number} */ channel) => {
    const sample = samples[pixel * step + channel * colorStep];
    return scale === 1 ? sample : decoded[sample];
  };
}

/** @param {Values} like @param {(pixel: number, rgb: Uint8ClampedArray, at: number) => void} color */
function paint({ width, height }, color) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let pixel = 0; pixel < width * height; ++pixel) color(pixel, image.data, 4 * pixel);
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @param {Values} values @param {number} exposure */
function exposedPicture(values, exposure) {
  const read = linearReader(values);
  const codes = Uint8ClampedArray.from({ length: 8192 }, (_, i) => 255 * srgbEncode(i / 8191));
  return paint(values, (pixel, rgb, at) => {
    let sum = 0;
    for (let channel = 0; channel < 3; ++channel) {
      const value = read(pixel, channel);
      sum += value;
      rgb[at + channel] = codes[Math.round(8191 * Math.min(Math.max(value * exposure, 0), 1))];
    }
    if (!Number.isFinite(sum)) rgb.set(data.not_finite, at);
  });
}

/**
 * The heat colours span the relative differences from `least` to 100%, in equal ratios.
 * @param {Values} a @param {Values} b @param {number} exposure @param {number} least
 */
function differencePicture(a, b, exposure, least) {
  if (a.width !== b.width || a.height !== b.height) return undefined;
  const [readA, readB] = [linearReader(a), linearReader(b)];
  const dark = 1e-3 / exposure; // Below this, a ratio is only noise.
  return paint(a, (pixel, rgb, at) => {
    let worst = 0;
    for (let channel = 0; channel < 3; ++channel) {
      const other = readB(pixel, channel);
      worst = Math.max(worst, Math.abs(readA(pixel, channel) - other) / Math.max(Math.abs(other), dark));
    }
    const heat = Math.min(Math.max(1 - Math.log(worst) / Math.log(least), 0), 1);
    rgb.set(Number.isFinite(worst) ? data.heat[Math.round(heat * (data.heat.length - 1))] : data.not_finite, at);
  });
}
