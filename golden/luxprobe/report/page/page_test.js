// Drives the page that page_test.cpp writes, by keyboard and pointer. It adds a line to the page for each finding.

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} selector */
const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent).join("|");

/** @param {string} name @param {unknown} value */
const note = (name, value) => document.documentElement.append(html("samp", {}, `\n${name}: ${value}\n`));

async function settle() {
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (document.querySelector("[aria-busy=true]"));
}

/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) {
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await settle();
  }
}

/** The red code at a point of the first pane, which may be read only while it shows no picture from a file. */
function redAt(/** @type {number} */ across) {
  const canvas = /** @type {HTMLCanvasElement} */ (one(".stage canvas"));
  return canvas.getContext("2d")?.getImageData(canvas.width / 2 + across * canvas.height, 0.2 * canvas.height, 1, 1)
    .data[0];
}

async function drive() {
  addEventListener("error", (event) => note("error", event.message));
  note("title", document.title);
  note("first in list", texts("nav a:nth-of-type(-n+3)"));
  note("failures", texts(".card h3"));
  const bare = { ...run.probes[0], frames: [] };
  const alike = groupAlike([bare, run.probes[0], { ...bare, column: "other" }, { ...bare, name: "twin" }]);
  note("cards", alike.map((group) => group.length).join());
  note("values loaded at first", awaitedValues.size + document.querySelectorAll("script[src*='report.values']").length);
  note("thumbnail of values", one(".card img").getAttribute("src"));
  note("eager images", document.querySelectorAll("img:not([loading=lazy])").length);

  await press("j");
  note("check", texts(".checks:first-of-type tbody tr:first-child > *"));
  note("command", one("article > .command code").textContent);
  note("readout", texts(".readout thead th:first-child, .readout tbody :is(th, td:nth-child(2))"));
  note("replay", replayCommand({ ...run.probes[0], command: "x --shader 'a b' --golden g --budgets b p" }, "{}"));
  note("plot points", document.querySelectorAll(".plot circle").length);
  await press("w", "ArrowLeft");
  note("beside the worst", texts(".readout thead th:first-child, .readout tbody tr:first-child td"));

  await press("0", "2");
  note("rendered", redAt(0));
  await press("e");
  note("a stop up", redAt(0));
  await press("E", "f");
  note("flipped", redAt(0));
  await press("6");
  note("wipe", [redAt(-0.25), redAt(0.25)]);
  const box = one(".stage canvas").getBoundingClientRect();
  const pointer = { clientX: box.left + box.width / 2 - 0.45 * box.height, clientY: box.top + 0.95 * box.height };
  one(".stage canvas").dispatchEvent(new PointerEvent("pointermove", pointer));
  note("under the pointer", texts(".readout thead th:first-child, .readout tbody tr:first-child td"));

  await press("j");
  note(
    "markup shown",
    [".claim", "article pre"].every((place) => one(place).textContent === data.run.probes.at(-1)?.name),
  );
  note("markup ran", document.querySelectorAll("b").length);
  note("codes", texts(".readout tbody tr:first-child td"));
  const light = getComputedStyle(document.body).backgroundColor;
  await press("t");
  note("theme changes", getComputedStyle(document.body).backgroundColor !== light);
  note(
    "addresses",
    [...document.querySelectorAll("[src], [href]")].every((element) =>
      /^(\.\/|#|data:)/.test(element.getAttribute("src") ?? element.getAttribute("href") ?? ""),
    ),
  );
}

drive().catch((error) => note("error", error.stack));
