// One probe: what is probably wrong, the worst checks, the pictures, and then the rest.

/**
 * The same view on each driver of a sweep. The column that it was held against is held against this one in turn.
 * @param {Probe} probe @param {View | undefined} view
 */
function columnTabs(probe, view) {
  const tabs = columns
    .flatMap(({ name }) => findProbe(probe.name, name) ?? [])
    .map((twin) => {
      const against = view?.against === `On ${twin.column}` ? `On ${probe.column}` : view?.against;
      const href = probeUrl(twin, { ...view, against });
      return html("a", { href, class: tone(twin), "aria-current": twin === probe && "page" }, twin.column);
    });
  return html("div", { class: "tabs" }, ...tabs);
}

/** @param {string[]} subjects @param {string} text */
const causeText = (subjects, text) =>
  html("p", {}, subjects.length > 0 && html("strong", {}, `${subjects.join(", ")}: `), text);

/** @param {Check[]} failing */
function likelyCauses(failing) {
  const mostShown = 3;
  const causes = [...new Set(failing.flatMap(({ cause }) => cause ?? []))].slice(0, mostShown).map((text) => {
    const subjects = failing.flatMap(({ cause, subject }) => (cause === text && subject) || []);
    return causeText([...new Set(subjects)], text);
  });
  return causes.length > 0 && html("div", { class: "cause" }, ...causes);
}

/** @param {Probe} probe */
const commandsOf = ({ command: exact, rerun_command: rerun }) =>
  rerun
    ? [command(rerun, "Try a fix to your files"), command(exact, "Reproduce from copies")]
    : [exact && command(exact, "Reproduce")];

/** @param {Probe} probe @param {Viewer | undefined} viewer @param {Approvals} approvals */
function probePage(probe, viewer, approvals) {
  const mostAbove = 3; // More would push the pictures off the screen.
  const goTo = (/** @type {WorstPixel} */ pixel) => viewer?.goTo(pixel);
  const checks = worstFirst(probe.checks);
  const failing = checks.filter(fails);
  const above = failing.slice(0, mostAbove);
  const causes = likelyCauses(failing);
  const explained = !causes && above.find((check) => check.message);
  const sheet = probe.sheet && html("a", { class: "dim", href: fileUrl(probe.sheet) }, "All in one picture");
  const facts = [probe.shader && `Shader: ${probe.shader}.`, probe.oracle && `Held against: ${probe.oracle}.`];
  return html(
    "article",
    {},
    html(
      "h2",
      {},
      probe.name,
      badge(probe),
      html("span", { class: "dim" }, `${probe.seconds.toFixed(2)} s`),
      sheet,
      approvals.tickBox(probe),
    ),
    probe.claim &&
      html("p", {}, html("span", { class: "dim" }, "Claim: "), html("span", { class: "claim" }, probe.claim)),
    html("p", { class: "dim" }, facts.filter(Boolean).join(" ")),
    probe.caveat && html("p", { class: "caveat" }, `But ${probe.caveat}.`),
    isSweep && columnTabs(probe, viewer?.view),
    causes,
    probe.message && html("pre", { class: tone(probe) }, probe.message),
    checksTable(probe, above, goTo, (check) => check === explained),
    failing.length > mostAbove &&
      html("p", { class: "dim" }, `${plural(failing.length - mostAbove, "more failing check")} below the pictures`),
    viewer?.element,
    ...commandsOf(probe),
    checksTable(probe, checks.slice(above.length), goTo, () => false),
    html("div", { class: "plots" }, ...probe.plots.map(plotFigure)),
  );
}
