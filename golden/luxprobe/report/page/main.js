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
  ["arrows", "move the pixel cursor, once the image has the focus"],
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
    html("h1", {}, html("a", { href: "#" }, run.title), html("span", {}, verdict)),
    ...[...counts].map(([status, count]) => html("span", { class: `badge ${tone({ status })}` }, `${count} ${status}`)),
    html("p", { class: "dim", title: facts }, facts),
    button({}, toggleTheme, "Theme"),
    button({}, () => help.showModal(), "Keys"),
  );
}

function start() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", followSystem);
  followSystem();
  const help = html(
    "dialog",
    { "aria-label": "Keys" },
    table(
      ["Key", "Does"],
      keyHelp.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)))),
    ),
    html("form", { method: "dialog" }, html("button", {}, "Close")),
  );
  const entries = [...probesByName.values()].map(([probe]) => ({
    probe,
    link: html("a", { href: probeUrl(probe), class: tone(probe), title: `${probe.name}: ${probe.status}` }, probe.name),
  }));
  const overview = html("a", { href: "#" }, "Overview");
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter by name" });
  const main = html("main", { tabindex: -1 });
  const list = fill(
    html("nav", {}, filter, overview),
    {},
    entries.map(({ link }) => link),
  );
  document.body.append(pageHeader(help), list, main, help);

  /** @type {Probe | undefined} */
  let current;
  /** @type {Viewer | undefined} */
  let viewer;
  function showAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    current = findProbe(address.get("probe") ?? "", address.get("column") ?? "");
    const frame = current && mainFrame(current);
    viewer = current && frame && new Viewer(current, frame);
    main.replaceChildren(current ? probePage(current, viewer) : overviewPage());
    main.scrollTo(0, 0);
    if (!list.contains(document.activeElement)) main.focus();
    const link = entries.find(({ probe }) => probe.name === current?.name)?.link ?? overview;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    link.setAttribute("aria-current", "page");
    link.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} by */
  function step(by) {
    const links = [overview, ...entries.map(({ link }) => link).filter((link) => !link.hidden)];
    links[
      Math.max(
        links.findIndex((link) => link.hasAttribute("aria-current")),
        0,
      ) + by
    ]?.click();
  }
  function nextColumn() {
    const twins = columns.flatMap(({ name }) => findProbe(current?.name ?? "", name) ?? []);
    if (current) location.hash = probeUrl(twins[(twins.indexOf(current) + 1) % twins.length]);
  }

  filter.addEventListener("input", () => {
    for (const { probe, link } of entries) link.hidden = !probe.name.toLowerCase().includes(filter.value.toLowerCase());
  });
  filter.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") entries.find(({ link }) => !link.hidden)?.link.click();
    if (key === "Enter" || key === "Escape") main.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === filter || help.open) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      j: () => step(1),
      k: () => step(-1),
      o: () => overview.click(),
      c: nextColumn,
      t: toggleTheme,
      "/": () => filter.focus(),
      "?": () => help.showModal(),
      ...viewer?.keys(),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  });
  addEventListener("hashchange", showAddress);
  showAddress();
}

start();
