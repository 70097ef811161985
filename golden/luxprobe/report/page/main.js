// The page's frame: the verdict, the list of probes, the address and the keyboard.

const keyHelp = [
  ["j, k", "next and previous probe"],
  ["o", "overview"],
  ["/", "filter the list"],
  ["c", "next column of a sweep"],
  ["n, p", "next and previous frame"],
  ["1 to 6", "all, rendered, reference, error, flip, wipe"],
  ["f", "flip by hand"],
  ["[, ]", "move the wipe"],
  ["e, E", "exposure up and down"],
  ["+, −, 0", "zoom in, out, to fit"],
  ["w", "go to the worst pixel"],
  ["arrows", "move the pinned pixel, once the image has the focus"],
  ["Escape", "let go of the pinned pixel"],
  ["a", "tick for approval"],
  ["t", "light or dark"],
];

function toggleTheme() {
  const root = document.documentElement;
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
}

/** @param {HTMLDialogElement} help */
function pageHeader(help) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { status } of failuresFirst(run.probes)) counts.set(status, (counts.get(status) ?? 0) + 1);
  const verdict = data.holds ? "Passed" : run.probes.some(fails) ? "Failed" : "Not judged";
  document.title = `${verdict} · ${run.title}`;
  const facts = [
    ...new Set(run.probes.map((probe) => probe.shader)),
    run.shard && `shard ${run.shard.index} of ${run.shard.count}`,
    run.device.name,
    run.device.driver,
    run.cpu,
    `version ${run.version}`,
  ]
    .filter(Boolean)
    .join(" · ");
  return html(
    "header",
    { class: data.holds ? "good" : "bad" },
    html("h1", {}, html("a", { href: overviewUrl }, run.title), html("span", {}, verdict)),
    ...[...counts].map(([status, count]) => html("span", { class: `badge ${tone({ status })}` }, `${count} ${status}`)),
    html("p", { class: "dim", title: facts }, facts),
    button({}, toggleTheme, "Theme"),
    button({}, () => help.showModal(), "Keys"),
  );
}

function keysDialog() {
  const rows = keyHelp.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  const close = html("form", { method: "dialog" }, html("button", {}, "Close"));
  return html("dialog", { "aria-label": "Keys" }, table(["Key", "Does"], rows), close);
}

/** The list of probes beside the page. */
class ProbeList {
  /** @param {() => void} onDone The filter gives up the keyboard. */
  constructor(onDone) {
    this.overview = html("a", { href: overviewUrl }, "Overview");
    this.links = new Map(
      [...probesByName].map(([name, [probe]]) => [
        name,
        html("a", { href: probeUrl(probe), class: tone(probe), title: `${name}: ${probe.status}` }, name),
      ]),
    );
    this.current = this.overview;
    this.filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter by name" });
    this.element = fill(html("nav", {}, this.filter, this.overview), {}, [...this.links.values()]);
    this.filter.addEventListener("input", () => {
      for (const [name, link] of this.links)
        link.hidden = !name.toLowerCase().includes(this.filter.value.toLowerCase());
    });
    this.filter.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.shown.at(1)?.click();
      if (key === "Enter" || key === "Escape") onDone();
    });
  }

  get shown() {
    return [this.overview, ...this.links.values()].filter((link) => !link.hidden);
  }

  /** @param {Probe | undefined} probe */
  mark(probe) {
    this.current.removeAttribute("aria-current");
    this.current = (probe && this.links.get(probe.name)) ?? this.overview;
    this.current.setAttribute("aria-current", "page");
    this.current.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} by */
  step(by) {
    this.shown[Math.max(this.shown.indexOf(this.current), 0) + by]?.click();
  }
}

class Report {
  constructor() {
    /** @type {Probe | undefined} */
    this.probe = undefined;
    /** @type {Viewer | undefined} */
    this.viewer = undefined;
    /**
     * What the reader chose, which goes with them from one probe to the next.
     * @type {Partial<View>}
     */
    this.chosen = {};
    this.main = html("main", { tabindex: -1 });
    this.list = new ProbeList(() => this.main.focus());
    this.help = keysDialog();
    /** @type {Bookmark} */
    this.bookmark = new Bookmark(() => ({
      url: this.probe ? probeUrl(this.probe, this.viewer?.view) : overviewUrl,
      state: { scroll: this.main.scrollTop, ticked: this.approvals.names },
    }));
    this.approvals = new Approvals(history.state?.ticked ?? [], () => this.bookmark.update());
    document.body.append(pageHeader(this.help), this.list.element, this.main, this.approvals.element, this.help);

    this.main.addEventListener("scroll", () => this.bookmark.update());
    document.addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("popstate", () => this.showAddress());
    this.showAddress();
  }

  showAddress() {
    const { probe, view } = readAddress();
    const scroll = history.state?.scroll ?? 0;
    this.viewer?.close();
    this.probe = probe;
    // An address that names its frame was written in full, and is shown as it is.
    const wanted = view.frame === undefined ? { ...this.chosen, ...view } : view;
    const hasFrames = probe !== undefined && framesOf(probe).length > 0;
    this.viewer = hasFrames ? new Viewer(probe, wanted, (change) => this.onView(change)) : undefined;
    this.main.replaceChildren(probe ? probePage(probe, this.viewer, this.approvals) : overviewPage(this.approvals));
    this.viewer?.show();
    this.viewer?.revealFrameButton();
    this.main.scrollTo(0, scroll);
    if (!this.list.element.contains(document.activeElement)) this.main.focus({ preventScroll: true });
    this.list.mark(probe);
    this.onView({});
    this.bookmark.catchUp();
  }

  /** @param {Partial<View>} change */
  onView({ mode, against }) {
    Object.assign(this.chosen, mode && { mode }, against && { against });
    if (this.probe && isSweep) this.main.querySelector(".tabs")?.replaceWith(columnTabs(this.probe, this.viewer?.view));
    this.bookmark.update();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === this.list.filter || this.help.open) return;
    const click = (/** @type {string} */ selector) =>
      /** @type {HTMLElement | null} */ (this.main.querySelector(selector))?.click();
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      j: () => this.list.step(1),
      k: () => this.list.step(-1),
      o: () => this.list.overview.click(),
      c: () => click(this.main.querySelector(".tabs [aria-current] + a") ? ".tabs [aria-current] + a" : ".tabs a"),
      a: () => click("h2 .tick input"),
      t: toggleTheme,
      "/": () => this.list.filter.focus(),
      "?": () => this.help.showModal(),
      ...this.viewer?.keys(),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }
}

function start() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", followSystem);
  followSystem();
  new Report();
}

start();
