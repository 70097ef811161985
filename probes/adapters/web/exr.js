// Writes the simplest OpenEXR file: RGB in 32-bit floats, one uncompressed row to a block.

/** @param {number[]} values */
const ints = (...values) => new Int32Array(values);

/** @param {number[]} values */
const floats = (...values) => new Float32Array(values);

/** @param {string} name @param {string} type @param {BlobPart[]} parts */
function attribute(name, type, ...parts) {
  const value = new Blob(parts);
  return new Blob([`${name}\0${type}\0`, ints(value.size), value]);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Float32Array} rgba Bottom row first.
 */
export function encodeExr(width, height, rgba) {
  if (rgba.length !== 4 * width * height) throw new Error(`${rgba.length} values are not ${width} x ${height} of RGBA`);
  const [magic, version, float] = [20000630, 2, 2];
  const whole = ints(0, 0, width - 1, height - 1);
  const header = new Blob([
    ints(magic, version),
    attribute("channels", "chlist", ...[..."BGR"].flatMap((name) => [`${name}\0`, ints(float, 0, 1, 1)]), "\0"),
    attribute("compression", "compression", "\0"),
    attribute("dataWindow", "box2i", whole),
    attribute("displayWindow", "box2i", whole),
    attribute("lineOrder", "lineOrder", "\0"),
    attribute("pixelAspectRatio", "float", floats(1)),
    attribute("screenWindowCenter", "v2f", floats(0, 0)),
    attribute("screenWindowWidth", "float", floats(1)),
    "\0",
  ]);

  // A block is its row's number, its size in bytes, and then the row's blues, greens and reds.
  const blockWords = 2 + 3 * width;
  const offsets = new BigUint64Array(height);
  const blocks = new Float32Array(height * blockWords);
  for (let y = 0; y < height; ++y) {
    offsets[y] = BigInt(header.size + offsets.byteLength + 4 * y * blockWords);
    new Int32Array(blocks.buffer).set([y, 12 * width], y * blockWords);
    for (let i = 0; i < 3 * width; ++i) {
      const [x, channel] = [i % width, 2 - Math.floor(i / width)];
      blocks[y * blockWords + 2 + i] = rgba[4 * ((height - 1 - y) * width + x) + channel];
    }
  }
  return new Blob([header, offsets, blocks]);
}
