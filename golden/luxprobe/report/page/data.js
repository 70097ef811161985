// The run, as results.json holds it, and what the rest of the page asks of it.

/**
 * @typedef {{frame: string, x: number, y: number, measured: number[], expected: number[]}} WorstPixel
 * @typedef {{name: string, status: string, measured?: number, expected?: number, limit?: number, relation?: string,
 *   share_of_limit?: number, unit: string, basis: string, message: string, worst_pixel?: WorstPixel,
 *   worst_case: string}} Check
 * @typedef {{picture: string, values: string}} ImageFiles
 * @typedef {{against: string, differing_pixels: number, typical: number, largest: number}} Drift
 * @typedef {{name: string, width: number, height: number, exposure: number, rendered: ImageFiles,
 *   reference: ImageFiles, error: ImageFiles, approved: ImageFiles, reference_stride: number, drift?: Drift,
 *   error_legend: string[]}} Frame
 * @typedef {{name: string, x_label: string, y_label: string, x: number[], measured: number[],
 *   expected: number[]}} Plot
 * @typedef {{name: string, column: string, claim: string, status: string, seconds: number, message: string,
 *   oracle: string, command: string, checks: Check[], frames: Frame[], plots: Plot[]}} Probe
 * @typedef {{name: string, device: {name: string, driver: string}, cpu: string}} Column
 * @typedef {{title: string, version: string, device: Column["device"], cpu: string, columns: Column[],
 *   shard?: {index: number, count: number}, probes: Probe[]}} Run
 */

/**
 * `values` lists the image files whose values lie in `folder`, each as INDEX.js, with INDEX.png as the thumbnail of one
 * that has no picture. `heat` is the error maps' palette.
 * @type {{run: Run, holds: boolean, folder: string, values: string[], heat: number[][], not_finite: number[]}}
 */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const run = data.run;
const valuesIndex = new Map(data.values.flatMap((file, index) => (file === "" ? [] : [[file, index]])));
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

/** @param {string} name @param {string} column */
const findProbe = (name, column) => probesByName.get(name)?.find((probe) => probe.column === column);

/**
 * The check that came closest to its limit, or went furthest past it.
 * @param {Check[]} checks
 */
function tightestCheck(checks) {
  const ran = checks.filter((check) => check.share_of_limit !== undefined);
  return ran.sort((a, b) => (b.share_of_limit ?? 0) - (a.share_of_limit ?? 0)).at(0);
}

/**
 * The frame to open first: the one that a failing check blames.
 * @param {Probe} probe
 */
function mainFrame(probe) {
  const blamed = probe.checks.find((check) => fails(check) && check.worst_pixel)?.worst_pixel?.frame;
  return probe.frames.find((frame) => frame.name === blamed) ?? probe.frames.at(0);
}

/**
 * A file beside the page. No name can make this the address of another host.
 * @param {string} path
 */
const fileUrl = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");

/** @param {Probe} probe */
const probeUrl = (probe) => "#" + new URLSearchParams({ probe: probe.name, ...(isSweep && { column: probe.column }) });

/** @param {number | undefined} value */
function formatNumber(value, digits = 7) {
  if (value === undefined) return "";
  if (Math.abs(value) === Number.MAX_VALUE) return "not finite";
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e7)
    ? rounded.toExponential()
    : `${rounded}`;
}

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
