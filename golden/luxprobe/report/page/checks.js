// The table of a probe's checks.

/**
 * Replays a case with the device, shader and budgets of the probe's own command, whose words are quoted for a shell.
 * @param {Probe} probe @param {string} line
 */
function replayCommand(probe, line) {
  const option = / (--(device|driver|shader|texture|uniform|budgets)|-D|-I) ('[^']*'|\\'|[^\s'])+/g;
  const options = (probe.rerun_command || probe.command).match(option) ?? [];
  return `luxprobe eval --compare${options.join("")} <<<'${line.replaceAll("'", "'\\''")}'`;
}

/** @param {Probe} probe @param {Check} check */
function checkDetails(probe, check) {
  const pixel = check.worst_pixel;
  const rgb = (/** @type {number[]} */ color) =>
    pixel?.channel
      ? `${pixel.channel} = ${formatNumber(color[0])}`
      : `[${color.map((value) => formatNumber(value)).join(", ")}]`;
  const allowed = check.after_allowance;
  return html(
    "div",
    {},
    html("p", { class: "message" }, check.message),
    pixel && html("p", {}, `Worst pixel: measured ${rgb(pixel.measured)}, expected ${rgb(pixel.expected)}`),
    allowed !== undefined &&
      html("p", {}, `Judged as ${formatNumber(allowed)}, the best that the image's precision allows`),
    check.basis && html("p", { class: "dim" }, `Basis of the limit: ${check.basis}`),
    check.worst_case && command(replayCommand(probe, check.worst_case), "Replay the case"),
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
    const expected = formatNumber(check.relation === "near" ? check.expected : check.ideal);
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
        ...numbers.map((text, i) => html("td", { class: "number", "data-label": headings[2 + i] }, text)),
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
