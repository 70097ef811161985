// A profile: measured against expected, and below it their difference, which the curves alone would hide.

/** A linear axis over `values`, from `start` to `end` on the screen, with round ticks. */
function axis(/** @type {number[]} */ values, /** @type {number} */ start, /** @type {number} */ end, tickCount = 5) {
  let low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  let high = values.reduce((a, b) => Math.max(a, b), low);
  if (high - low <= 1e-12 * Math.abs(high)) [low, high] = [low - Math.abs(low), high + (Math.abs(high) || 1)];
  const decade = 10 ** Math.floor(Math.log10((high - low) / tickCount));
  const step = decade * ([1, 2, 5].find((size) => size * decade * tickCount >= high - low) ?? 10);
  const ticks = Array.from({ length: tickCount + 2 }, (_, i) => (Math.ceil(low / step) + i) * step);
  return {
    ticks: ticks.filter((tick) => tick <= high + step * 1e-9),
    at: (/** @type {number} */ value) => start + ((value - low) / (high - low)) * (end - start),
  };
}

/** @param {Plot} plot */
function plotFigure(plot) {
  const [left, right] = [64, 508];
  const points = plot.x
    .map((x, i) => ({ x, measured: plot.measured[i], expected: plot.expected[i] }))
    .filter((point) => Object.values(point).every((value) => Math.abs(value) < Number.MAX_VALUE));
  const xs = axis(
    points.map(({ x }) => x),
    left,
    right,
    7,
  );
  const ys = axis([0, ...points.flatMap(({ measured, expected }) => [measured, expected])], 190, 22);
  const gaps = axis([0, ...points.map(({ measured, expected }) => measured - expected)], 278, 226, 3);

  /** @param {string} label @param {number} x @param {number} y @param {string} anchor */
  const text = (label, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, label);
  const grid = (/** @type {typeof ys} */ { ticks, at }) =>
    ticks.flatMap((tick) => [
      svg("line", { x1: left, x2: right, y1: at(tick), y2: at(tick) }),
      text(formatNumber(tick, 4), left - 6, at(tick) + 4, "end"),
    ]);
  /** @param {string} kind @param {(point: typeof points[0]) => number} height */
  const curve = (kind, height) =>
    svg("polyline", { class: kind, points: points.map((point) => `${xs.at(point.x)},${height(point)}`).join(" ") });
  const dots = points.map(({ x, measured, expected }) =>
    svg(
      "circle",
      { cx: xs.at(x), cy: ys.at(measured), r: 2 },
      svg("title", {}, `at ${formatNumber(x)}: measured ${formatNumber(measured)}, expected ${formatNumber(expected)}`),
    ),
  );

  const chart = fill(svg("svg", { viewBox: "0 0 520 318", role: "img", "aria-label": plot.name }), {}, [
    ...grid(ys),
    ...grid(gaps),
    ...xs.ticks.map((tick) => text(formatNumber(tick, 4), xs.at(tick), 296, "middle")),
    text(plot.y_label, left, 12, "start"),
    text("measured − expected", left, 216, "start"),
    text(plot.x_label, (left + right) / 2, 313, "middle"),
    curve("expected", ({ expected }) => ys.at(expected)),
    curve("gap", ({ measured, expected }) => gaps.at(measured - expected)),
    ...dots,
  ]);
  const lost = plot.x.length - points.length;
  return html(
    "figure",
    { class: "plot" },
    html(
      "figcaption",
      {},
      html("strong", {}, plot.name),
      lost > 0 && html("span", { class: "bad" }, `${plural(lost, "point")} not finite`),
      html("span", { class: "measured" }, "measured"),
      html("span", { class: "expected" }, "expected"),
    ),
    chart,
  );
}
