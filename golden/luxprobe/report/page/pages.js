// The two kinds of page: the overview, and one probe.

/**
 * Replays a case with the device, shader and budgets of the probe's own command, whose words are quoted for a shell.
 * @param {Probe} probe @param {string} line
 */
function replayCommand(probe, line) {
  const option = / --(device|driver|shader|texture|uniform|budgets) ('[^']*'|\\'|[^\s'])+/g;
  const options = probe.command.match(option) ?? [];
  return `luxprobe eval --compare${options.join("")} <<<'${line.replaceAll("'", "'\\''")}'`;
}

/** @param {Probe} probe @param {Check} check */
function checkDetails(probe, check) {
  const pixel = check.worst_pixel;
  const rgb = (/** @type {number[]} */ color) => `[${color.map((value) => formatNumber(value)).join(", ")}]`;
  return html(
    "div",
    {},
    html("p", { class: "message" }, check.message),
    pixel && html("p", {}, `Worst pixel: measured ${rgb(pixel.measured)}, expected ${rgb(pixel.expected)}`),
    check.basis && html("p", { class: "dim" }, `Basis of the limit: ${check.basis}`),
    check.worst_case && command(replayCommand(probe, check.worst_case)),
  );
}

/**
 * The limit, with the sign that says how it binds.
 * @param {Check} check
 */
const limitOf = (check) =>
  (({ near: "± ", above: "> ", below: "< " })[check.relation ?? ""] ?? "") + formatNumber(check.limit, 4);

/**
 * @param {Probe} probe @param {Check[]} checks @param {(pixel: WorstPixel) => void} goTo
 * @param {(check: Check) => boolean} isOpen Whether a check's details show at first.
 */
function checksTable(probe, checks, goTo, isOpen) {
  const others = columns.filter(({ name }) => name !== probe.column);
  const headings = [
    "",
    "Check",
    "Measured",
    "Expected",
    "Limit",
    "Unit",
    "Worst pixel",
    "Limit used",
    ...others.map(({ name }) => `on ${name}`),
  ];
  const rows = checks.flatMap((check) => {
    const details = html(
      "tr",
      { class: "details", hidden: !isOpen(check) },
      html("td"),
      html("td", { colspan: headings.length - 1 }, checkDetails(probe, check)),
    );
    const toggle = button(
      { class: "toggle", "aria-expanded": `${!details.hidden}` },
      () => {
        details.hidden = !details.hidden;
        toggle.setAttribute("aria-expanded", `${!details.hidden}`);
      },
      check.name,
    );
    const expected =
      check.relation === "near" ? formatNumber(check.expected) : check.relation && `${check.relation} limit`;
    const numbers = [formatNumber(check.measured), expected, limitOf(check)];
    const pixel = check.worst_pixel;
    const twins = others.map(({ name }) =>
      findProbe(probe.name, name)?.checks.find((twin) => twin.name === check.name),
    );
    return [
      html(
        "tr",
        {},
        html("td", {}, badge(check)),
        html("th", { scope: "row" }, toggle),
        ...numbers.map((text) => html("td", { class: "number" }, text)),
        html("td", { class: "dim" }, check.unit),
        html(
          "td",
          {},
          pixel && button({ class: "link", title: pixel.frame }, () => goTo(pixel), `(${pixel.x}, ${pixel.y})`),
        ),
        ...[check, ...twins].map((each) => html("td", {}, margin(each) ?? (each !== check && each && badge(each)))),
      ),
      details,
    ];
  });
  return checks.length > 0 && table(headings, rows, "checks");
}

/** @param {Probe} probe @param {Viewer | undefined} viewer */
function probePage(probe, viewer) {
  const tabs = columns
    .flatMap(({ name }) => findProbe(probe.name, name) ?? [])
    .map((twin) =>
      html("a", { href: probeUrl(twin), class: tone(twin), "aria-current": twin === probe && "page" }, twin.column),
    );
  const goTo = (/** @type {WorstPixel} */ pixel) => viewer?.goTo(pixel);
  const failing = probe.checks.filter(fails);
  const explained = failing.slice(0, 4).find((check) => check.message) ?? failing[0];
  const others = probe.checks.filter((check) => !fails(check));
  return html(
    "article",
    {},
    html("h2", {}, probe.name, badge(probe), html("span", { class: "dim" }, `${probe.seconds.toFixed(2)} s`)),
    probe.claim &&
      html("p", {}, html("span", { class: "dim" }, "Claim: "), html("span", { class: "claim" }, probe.claim)),
    probe.oracle && html("p", { class: "dim" }, `Held against: ${probe.oracle}`),
    isSweep && html("div", { class: "tabs" }, ...tabs),
    probe.message && html("pre", { class: tone(probe) }, probe.message),
    checksTable(probe, failing.slice(0, 4), goTo, (check) => check === explained),
    failing.length > 4 &&
      html("p", { class: "dim" }, `${plural(failing.length - 4, "more failing check")} below the pictures`),
    probe.command && command(probe.command),
    viewer?.element,
    checksTable(probe, [...failing.slice(4), ...others], goTo, fails),
    html("div", { class: "plots" }, ...probe.plots.map(plotFigure)),
  );
}

/**
 * Failures that have nothing to show but one message, as those of a broken driver, share a card.
 * @param {Probe[]} failing
 */
function groupAlike(failing) {
  /** @type {Map<Probe | string, Probe[]>} */
  const groups = new Map();
  for (const probe of failing) {
    const isBare = probe.checks.length === 0 && probe.frames.length === 0;
    const key = isBare ? JSON.stringify([probe.column, probe.status, probe.message]) : probe;
    groups.set(key, [...(groups.get(key) ?? []), probe]);
  }
  return [...groups.values()];
}

/** @param {Probe[]} alike */
function failureCard([probe, ...others]) {
  const title = others.length > 0 ? `${probe.name} and ${others.length} more` : probe.name;
  const failing = probe.checks.filter(fails);
  const frame = mainFrame(probe);
  const lines = failing.slice(0, 3).map((check) => {
    const expected = check.relation === "near" ? formatNumber(check.expected, 5) : "";
    const numbers = ` ${formatNumber(check.measured, 5)}, expected ${expected} ${limitOf(check)} ${check.unit}`;
    return html(
      "li",
      {},
      margin(check) ?? badge(check),
      html("span", {}, check.name, check.relation && html("span", { class: "dim" }, numbers)),
    );
  });
  const rivals = frame?.approved.picture
    ? [thumbnail(frame.approved, "Approved")]
    : [frame && thumbnail(frame.reference, "Reference"), frame && thumbnail(frame.error, "Error")];
  return html(
    "a",
    { class: "card", href: probeUrl(probe) },
    html(
      "div",
      {},
      html("h3", {}, isSweep ? `${title} on ${probe.column}` : title, badge(probe)),
      html("p", { class: "message" }, probe.message || failing.find((check) => check.message)?.message || probe.claim),
      html("ul", {}, ...lines, failing.length > 3 && html("li", { class: "dim" }, `and ${failing.length - 3} more`)),
    ),
    html("div", { class: "pictures" }, frame && thumbnail(frame.rendered, "Rendered"), ...rivals),
  );
}

/** @param {Probe | undefined} probe */
function matrixCell(probe) {
  if (!probe) return html("td", { class: "dim" }, "not run");
  const drifts = probe.frames.flatMap((frame) => frame.drift ?? []);
  const typical = drifts.reduce((most, drift) => Math.max(most, drift.typical), 0);
  const pixels = drifts.reduce((sum, drift) => sum + drift.differing_pixels, 0);
  return html(
    "td",
    {},
    html("a", { class: "cell", href: probeUrl(probe) }, badge(probe), margin(tightestCheck(probe.checks))),
    drifts.length > 0 &&
      html(
        "small",
        { class: "dim", title: `against ${drifts[0].against}` },
        `Δ ${formatNumber(typical, 2)} · ${plural(pixels, "pixel")} over`,
      ),
  );
}

function overviewPage() {
  const failing = run.probes.filter(fails);
  const rows = [...probesByName.values()].map(([probe, ...twins]) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("a", { href: probeUrl(probe) }, probe.name),
        html("small", { class: "dim" }, probe.claim || twins.find((twin) => twin.claim)?.claim),
      ),
      ...columns.map(({ name }) => matrixCell(findProbe(probe.name, name))),
      !isSweep &&
        html(
          "td",
          {},
          html(
            "a",
            { class: "pictures", href: probeUrl(probe), tabindex: -1 },
            ...probe.frames.slice(0, 6).map((frame) => thumbnail(frame.rendered, frame.name)),
          ),
        ),
    ),
  );
  const headings = isSweep
    ? columns.map(({ name, device, cpu }) =>
        html("span", { title: cpu }, name, html("small", {}, device.name), html("small", {}, device.driver)),
      )
    : ["Status, and most of any limit used", "Frames"];
  return html(
    "article",
    {},
    failing.length > 0 && html("h2", {}, plural(failing.length, "failure")),
    fill(html("div"), {}, groupAlike(failing).map(failureCard)),
    html("h2", {}, "All results"),
    table(["Name", ...headings], rows, "matrix"),
    isSweep &&
      html(
        "p",
        { class: "dim" },
        "A bar is the most that any check used of its limit. Δ is the relative " +
          "difference from the first column within which 99% of each frame's pixels lie; over is past 0.1%.",
      ),
  );
}
