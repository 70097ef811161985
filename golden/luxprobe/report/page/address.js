// The address holds all that is on view, so that a link, a reload and Back each show the same.

/**
 * `ev` is in stops, `zoom` is 1 for the whole frame, `center` and `pin` are in its pixels, and `wipe` is from 0 to 1.
 * @typedef {{frame: string, against: string, mode: string, channel: string, ev: number, zoom: number, center?: Point,
 *   pin?: Point, wipe: number}} View
 */

const overviewUrl = "#overview";
const modes = ["All", "Rendered", "Reference", "Error", "Flip", "Wipe"];
const allColors = "Colour";
const plainView = { mode: "All", channel: allColors, ev: 0, zoom: 1, wipe: 0.5 };

/** @param {Probe} probe @param {Partial<View>} view */
function probeUrl(probe, view = {}) {
  const address = new URLSearchParams({ probe: probe.name, ...(isSweep && { column: probe.column }) });
  const short = (/** @type {number} */ value) => `${Number(value.toFixed(3))}`;
  for (const [key, value] of Object.entries(view)) {
    if (value === undefined || value === Reflect.get(plainView, key)) continue;
    const text = typeof value === "object" ? `${short(value.x)}_${short(value.y)}` : value;
    address.set(key, typeof text === "number" ? short(text) : text);
  }
  return `#${address}`;
}

/**
 * What the address names. A run of one probe opens on it. What is absent or makes no sense is left out.
 * @returns {{probe?: Probe, view: Partial<View>}}
 */
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const text = (/** @type {string} */ key) => address.get(key) ?? undefined;
  const number = (/** @type {string} */ key, /** @type {number} */ low, /** @type {number} */ high) => {
    const value = parseFloat(text(key) ?? "");
    return Number.isFinite(value) ? clamp(value, low, high) : undefined;
  };
  const point = (/** @type {string} */ key) => {
    const [x, y] = (text(key) ?? "").split("_").map(parseFloat);
    return Number.isFinite(x + y) ? { x, y } : undefined;
  };
  const view = {
    frame: text("frame"),
    against: text("against"),
    mode: modes.find((mode) => mode === text("mode")),
    channel: text("channel"),
    ev: number("ev", -24, 24),
    zoom: number("zoom", 1, 1e6),
    center: point("center"),
    pin: point("pin"),
    wipe: number("wipe", 0, 1),
  };
  const isOnly = location.hash === "" && run.probes.length === 1;
  return {
    probe: isOnly ? run.probes[0] : findProbe(text("probe") ?? "", text("column") ?? ""),
    view: Object.fromEntries(Object.entries(view).filter(([, value]) => value !== undefined)),
  };
}

/** Keeps the history's current entry up to date. Browsers refuse more than a few changes of it in a second. */
class Bookmark {
  /** @param {() => {url: string, state: unknown}} describe */
  constructor(describe) {
    this.describe = describe;
    this.timer = 0;
    this.isBehind = false;
    addEventListener("click", () => this.catchUp(), { capture: true }); // It may be on a link.
  }

  update() {
    this.isBehind = true;
    if (this.timer) return;
    this.catchUp();
    this.timer = window.setTimeout(() => {
      this.timer = 0;
      if (this.isBehind) this.update();
    }, 350);
  }

  catchUp() {
    if (!this.isBehind) return;
    this.isBehind = false;
    const { url, state } = this.describe();
    history.replaceState(state, "", url);
  }
}
