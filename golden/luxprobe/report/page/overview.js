// The run at a glance: its failures, and every result.

/**
 * Failures that have nothing to show but one message, as those of a broken driver, share a card.
 * @param {Probe[]} failing
 */
function groupAlike(failing) {
  /** @type {Map<Probe | string, Probe[]>} */
  const groups = new Map();
  for (const probe of failing) {
    const isBare = probe.checks.length === 0 && probe.frames.length === 0 && !probe.approve_command;
    const key = isBare ? JSON.stringify([probe.column, probe.status, probe.message]) : probe;
    groups.set(key, [...(groups.get(key) ?? []), probe]);
  }
  return [...groups.values()];
}

/** @param {Probe[]} alike @param {Approvals} approvals */
function failureCard([probe, ...others], approvals) {
  const title = others.length > 0 ? `${probe.name} and ${others.length} more` : probe.name;
  const failing = worstFirst(probe.checks.filter(fails));
  const frame = framesOf(probe).at(0);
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
  const link = html(
    "a",
    { href: probeUrl(probe) },
    html(
      "div",
      {},
      html("h3", {}, isSweep ? `${title} on ${probe.column}` : title, badge(probe)),
      html("p", { class: "message" }, probe.message || failing.find((check) => check.message)?.message || probe.claim),
      html("ul", {}, ...lines, failing.length > 3 && html("li", { class: "dim" }, `and ${failing.length - 3} more`)),
    ),
    html("div", { class: "pictures" }, frame && thumbnail(frame.rendered, "Rendered"), ...rivals),
  );
  return html("div", { class: "card" }, link, approvals.tickBox(probe));
}

/**
 * How far a result is from the first column's, and the view that shows where it is furthest.
 * @param {Probe} probe
 */
function driftOf(probe) {
  const drifts = probe.frames.flatMap(({ name, drift }) => (drift ? { ...drift, frame: name } : []));
  const [most] = drifts.sort((a, b) => b.differing_pixels - a.differing_pixels || b.largest - a.largest);
  if (!most) return undefined;
  const typical = Math.max(...drifts.map((drift) => drift.typical));
  const pixels = drifts.reduce((sum, drift) => sum + drift.differing_pixels, 0);
  return {
    text: `Δ ${formatNumber(typical, 2)} · ${plural(pixels, "pixel")} over`,
    url: probeUrl(probe, { frame: most.frame, against: `On ${most.against}` }),
  };
}

/** @param {Probe | undefined} probe */
function matrixCell(probe) {
  if (!probe) return html("td", { class: "dim" }, "not run");
  const drift = driftOf(probe);
  const href = drift && !fails(probe) ? drift.url : probeUrl(probe);
  return html(
    "td",
    {},
    html("a", { class: "cell", href }, badge(probe), margin(tightestCheck(probe.checks))),
    probe.caveat && html("small", { class: "caveat" }, probe.caveat),
    drift && html("a", { class: "drift", href: drift.url }, html("small", {}, drift.text)),
  );
}

/** @param {Cause} cause */
function causeLink({ text, subjects, probes, checks, typical_error: error, probe, check }) {
  const worst = run.probes[probe];
  const extent = [
    `${checks > 0 ? `${plural(checks, "check")} in ` : ""}${plural(probes, "probe")}`,
    error > 0 && `typically ${formatNumber(100 * error, 3)}% off`,
    `worst in ${fullName(worst)}${check < 0 ? "" : `, ${worst.checks[check].name}`}`,
  ];
  return html(
    "a",
    { class: "cause", href: probeUrl(worst) },
    causeText(subjects, text),
    html("small", { class: "dim" }, extent.filter(Boolean).join(" · ")),
  );
}

/** Only where some light was diagnosed. Other failures say all there is on their cards. */
const causesSection = () =>
  data.causes.some(({ subjects }) => subjects.length > 0) &&
  html("section", {}, html("h2", {}, "Likely causes"), ...data.causes.map(causeLink));

/** @param {Approvals} approvals */
function overviewPage(approvals) {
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
    causesSection(),
    failing.length > 0 && html("h2", {}, plural(failing.length, "failure"), approvals.tickAllButton()),
    fill(
      html("div"),
      {},
      groupAlike(failing).map((alike) => failureCard(alike, approvals)),
    ),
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
