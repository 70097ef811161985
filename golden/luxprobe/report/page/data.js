// The run, as results.json holds it, and what the rest of the page asks of it.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {frame: string, channel: string, measured: number[], expected: number[]}} WorstPixel
 * @typedef {{name: string, status: string, measured?: number, after_allowance?: number, expected?: number,
 *   ideal?: number, limit?: number, relation?: string, share_of_limit?: number, unit: string, basis: string,
 *   message: string, worst_pixel?: WorstPixel, worst_case: string, frames: string[], subject?: string,
 *   cause?: string}} Check
 * @typedef {{picture: string, values: string, tiles: string}} ImageFiles
 * @typedef {{against: string, differing_pixels: number, typical: number, largest: number}} Drift
 * @typedef {{name: string, width: number, height: number, exposure: number, rendered: ImageFiles,
 *   reference: ImageFiles, error: ImageFiles, scale: ImageFiles, approved: ImageFiles, reference_stride: number,
 *   drift?: Drift, error_legend: string[], caption: string, marks: number[][]}} Frame
 * @typedef {{name: string, x_label: string, y_label: string, x: number[], measured: number[],
 *   expected: number[]}} Plot
 * @typedef {{name: string, column: string, claim: string, status: string, seconds: number, message: string,
 *   oracle: string, shader?: string, command: string, rerun_command?: string, approve_command?: string,
 *   approve_words?: string[], checks: Check[], frames: Frame[], illustrations: Frame[], plots: Plot[],
 *   sheet?: string, caveat?: string}} Probe
 * @typedef {{text: string, subjects: string[], probes: number, checks: number, typical_error: number, probe: number,
 *   check: number}} Cause
 * @typedef {{name: string, device: {name: string, driver: string}, cpu: string}} Column
 * @typedef {{title: string, version: string, device: Column["device"], cpu: string, columns: Column[],
 *   shard?: {index: number, count: number}, probes: Probe[]}} Run
 */

/**
 * The two sides are those of ../tiles.h. `heat` is the error maps' palette.
 * @type {{run: Run, holds: boolean, tile_side: number, overview_side: number, heat: number[][], not_finite: number[],
 *   causes: Cause[]}}
 */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const run = data.run;
// The keys that results.json leaves out when they are empty.
for (const probe of run.probes) {
  probe.illustrations ??= [];
  for (const check of probe.checks) check.frames ??= [];
}
const isSweep = run.columns.length > 0;
const columns = isSweep ? run.columns : [{ name: "", device: run.device, cpu: run.cpu }];

/** @param {{status: string}} result */
const fails = (result) => !["Pass", "Skip", "ExpectedFail"].includes(result.status);

/**
 * @template {{status: string}} T
 * @param {T[]} results
 */
const failuresFirst = (results) => [...results.filter(fails), ...results.filter((result) => !fails(result))];

/**
 * The results of each probe, one a column. Failures come first, both among the probes and among the columns.
 * @type {Map<string, Probe[]>}
 */
const probesByName = new Map();
for (const probe of failuresFirst(run.probes)) {
  probesByName.set(probe.name, [...(probesByName.get(probe.name) ?? []), probe]);
}

/** @param {Probe} probe */
const fullName = (probe) => (probe.column ? `${probe.column}/${probe.name}` : probe.name);

/** @param {string} name @param {string} column */
const findProbe = (name, column) => probesByName.get(name)?.find((probe) => probe.column === column);

/**
 * Failures first, and then by how much of its limit each used.
 * @param {Check[]} checks
 */
const worstFirst = (checks) =>
  failuresFirst([...checks].sort((a, b) => (b.share_of_limit ?? -1) - (a.share_of_limit ?? -1)));

/**
 * The check that came closest to its limit, or went furthest past it.
 * @param {Check[]} checks
 */
const tightestCheck = (checks) => worstFirst(checks.filter((check) => check.share_of_limit !== undefined)).at(0);

/** @param {ImageFiles} [files] */
const exists = (files) => Boolean(files?.picture || files?.tiles);

/**
 * The frames that show why a probe fails, the most telling first.
 * @param {Probe} probe
 */
function blamedFrames(probe) {
  const failing = worstFirst(probe.checks.filter(fails));
  const names = [
    ...failing.flatMap((check) => check.worst_pixel?.frame ?? []),
    ...failing.flatMap((check) => (check.worst_pixel ? [] : check.frames)),
  ];
  const blamed = names.flatMap((name) => probe.frames.find((frame) => frame.name === name) ?? []);
  return [...new Set([...blamed, ...probe.frames.filter((frame) => exists(frame.approved))])];
}

/**
 * All that there is to look at, in the order in which to look.
 * @param {Probe} probe
 */
const framesOf = (probe) => [...new Set([...probe.illustrations, ...blamedFrames(probe), ...probe.frames])];

/**
 * A file beside the page. No name can make this the address of another host.
 * @param {string} path
 */
const fileUrl = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");

/** @param {number | undefined} value */
function formatNumber(value, digits = 7) {
  if (value === undefined) return "";
  if (Math.abs(value) === Number.MAX_VALUE) return "not finite";
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 32) return `${value}`; // A count, or an identifier.
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e7)
    ? rounded.toExponential()
    : `${rounded}`;
}

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
