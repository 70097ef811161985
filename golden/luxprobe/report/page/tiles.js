// The true values of images, which come as the scripts that ../tiles.h describes, and the queue in which they load.

/**
 * `bytes` is base64 of zlib of the first byte of every sample, then the second, and so on, lowest first. `samples` has
 * one channel after the other, in which `one` stands for 1.
 * @typedef {{width: number, height: number, channels: string[], encoded: boolean}} Shape
 * @typedef {Uint8ArrayConstructor | Uint16ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor} Type
 * @typedef {Shape & {type: Type, bytes: string}} PackedValues
 * @typedef {Shape & {one: number, samples: InstanceType<Type>}} Values
 */

/**
 * A square of a frame's pixels that one script holds, each value standing for `step` x `step` of them.
 * @typedef {Point & {suffix: string, step: number}} Tile
 */

/** @param {PackedValues} packed */
function luxValues(packed) {
  document.currentScript?.dispatchEvent(new CustomEvent("values", { detail: packed }));
}

/** @param {PackedValues} packed @returns {Promise<Values>} */
async function unpack({ type, bytes, ...shape }) {
  const text = atob(bytes);
  const compressed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) compressed[i] = text.charCodeAt(i);
  const inflate = new (Reflect.get(window, "DecompressionStream"))("deflate");
  const planes = new Uint8Array(await new Response(new Response(compressed).body?.pipeThrough(inflate)).arrayBuffer());
  const joined = new Uint8Array(planes.length);
  const size = type.BYTES_PER_ELEMENT;
  const count = planes.length / size;
  for (let plane = 0; plane < size; ++plane) {
    for (let i = 0; i < count; ++i) joined[i * size + plane] = planes[plane * count + i];
  }
  return { ...shape, one: size > 2 ? 1 : 256 ** size - 1, samples: new type(joined.buffer) };
}

/** @param {string} file @returns {Promise<Values | null>} */
async function loadValues(file) {
  const script = html("script", { src: fileUrl(file) });
  /** @type {PackedValues | null} */
  const packed = await new Promise((resolve) => {
    script.addEventListener("values", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.onload = script.onerror = () => resolve(null);
    document.head.append(script);
  });
  script.remove();
  return packed && unpack(packed);
}

/** @param {Frame} frame @returns {Tile} */
function overviewOf({ width, height }) {
  const step = 2 ** Math.ceil(Math.log2(Math.max(width, height) / data.overview_side));
  return { x: 0, y: 0, suffix: "", step: clamp(step, 1, data.tile_side) };
}

/**
 * The tile that has a pixel's own value.
 * @param {Frame} frame @param {Point} pixel @returns {Tile}
 */
function tileAt(frame, { x, y }) {
  if (overviewOf(frame).step === 1) return overviewOf(frame);
  const [column, row] = [Math.floor(x / data.tile_side), Math.floor(y / data.tile_side)];
  return { x: column * data.tile_side, y: row * data.tile_side, suffix: `.${column}.${row}`, step: 1 };
}

/**
 * Makes what a view asks for, one short job at a time, and has the view ask again after each. So the page answers
 * between any two, and what is no longer on view is never made.
 */
class Loader {
  /** @param {() => void} askAgain */
  constructor(askAgain) {
    this.askAgain = askAgain;
    /**
     * The least recently used first.
     * @type {Map<string, {version: string, value: any}>}
     */
    this.made = new Map();
    /** @type {Map<string, HTMLImageElement | null | undefined>} */
    this.pictures = new Map();
    this.isWorking = false;
  }

  get isBusy() {
    return this.isWorking || [...this.pictures.values()].includes(undefined);
  }

  /**
   * Undefined until it is made. Until a new version is, the last one stands in.
   * @template T
   * @param {string} key @param {() => T | Promise<T>} make @returns {T | undefined}
   */
  get(key, make, version = "") {
    const kept = this.made.get(key);
    if (kept && this.made.delete(key)) this.made.set(key, kept);
    if (kept?.version !== version && !this.isWorking) this.work(key, make, version);
    return kept?.value;
  }

  /** @param {string} key @param {() => unknown} make @param {string} version */
  async work(key, make, version) {
    const mostKept = 96; // More than one view needs, and some 300 MB.
    this.isWorking = true;
    await new Promise((resolve) => setTimeout(resolve));
    const value = await Promise.resolve()
      .then(make)
      .catch(() => null);
    this.made.set(key, { version, value });
    if (this.made.size > mostKept) this.made.delete(this.made.keys().next().value);
    this.isWorking = false;
    this.askAgain();
  }

  /**
   * Null if there are none.
   * @param {ImageFiles | undefined} files @param {Tile} tile
   */
  values(files, tile) {
    const file = `${files?.tiles}${tile.suffix}.js`;
    return files?.tiles ? this.get(file, () => loadValues(file)) : null;
  }

  /**
   * Null if there is none. Pictures wait in no queue, since the browser decodes them on threads of its own.
   * @param {ImageFiles | undefined} files
   */
  picture(files) {
    const file = files?.picture;
    if (!file) return null;
    if (!this.pictures.has(file)) {
      this.pictures.set(file, undefined);
      const image = html("img", { src: fileUrl(file) });
      const settle = (/** @type {HTMLImageElement | null} */ result) => {
        this.pictures.set(file, result);
        this.askAgain();
      };
      image.decode().then(
        () => settle(image),
        () => settle(image.naturalWidth > 0 ? image : null),
      );
    }
    return this.pictures.get(file);
  }
}
