// One probe's frames: which frame, against what, in which view, and the values under the cursor.

/** @typedef {Pane & {values?: Values, exposed?: {stops: number, picture: Picture}}} Layer */

const views = ["All", "Rendered", "Reference", "Error", "Flip", "Wipe"];
let chosenView = "All"; // Kept from one probe to the next.

/** @param {string} label @param {ImageFiles} [files] @returns {Promise<Layer>} */
async function loadLayer(label, files) {
  const [picture, values] = await Promise.all([loadPicture(files?.picture ?? ""), loadValues(files?.values ?? "")]);
  return { label, picture, values };
}

/**
 * What a frame can be held against, the most telling first.
 * @param {Probe} probe @param {Frame} frame
 */
function rivalsOf(probe, frame) {
  const elsewhere = columns
    .filter(({ name }) => name !== probe.column)
    .flatMap(({ name }) => {
      const twin = findProbe(probe.name, name)?.frames.find((other) => other.name === frame.name);
      return twin ? [{ label: `On ${name}`, files: twin.rendered }] : [];
    });
  const rivals = [
    { label: "Approved", files: frame.approved },
    { label: "Reference", files: frame.reference },
  ];
  return [...rivals, ...elsewhere].filter(({ files }) => files.picture || files.values);
}

class Viewer {
  /** @param {Probe} probe @param {Frame} frame */
  constructor(probe, frame) {
    this.probe = probe;
    this.frame = frame;
    /**
     * Rendered, its rival, and their difference; none until they have loaded.
     * @type {Layer[]}
     */
    this.layers = [];
    this.loads = 0;
    this.flipped = false;

    this.stage = new Stage(
      () => this.showValues(),
      (fraction) => this.slide(this.wipe, fraction),
    );
    this.frameButtons = probe.frames.map((each) => {
      const isBlamed = this.worstPixels(each).length > 0;
      const label = html("span", {}, each.name);
      return button(
        { class: isBlamed && "bad", title: each.name },
        () => this.open(each),
        thumbnail(each.rendered, ""),
        label,
      );
    });
    this.viewButtons = views.map((view, i) => button({ title: `Key ${i + 1}` }, () => this.setView(view), view));
    this.rival = html("select", { name: "against" });
    this.rival.addEventListener("change", () => this.load());
    this.exposure = html("input", { type: "range", name: "exposure", min: -12, max: 12, step: 0.5, value: 0 });
    this.wipe = html("input", { type: "range", name: "wipe", min: 0, max: 1, step: 0.005, value: 0.5 });
    for (const slider of [this.exposure, this.wipe]) slider.addEventListener("input", () => this.show());
    this.stops = html("output");
    this.wipeControl = html("label", {}, "Wipe", this.wipe);
    this.readout = html("div", { class: "readout", role: "status" });
    this.element = html(
      "section",
      { class: "viewer" },
      html("div", { class: "frames" }, ...this.frameButtons),
      this.toolbar(),
      this.stage.element,
      this.readout,
    );

    const blink = setInterval(() => {
      if (!this.element.isConnected) clearInterval(blink);
      if (chosenView !== "Flip" || matchMedia("(prefers-reduced-motion)").matches) return;
      this.flipped = !this.flipped;
      this.show();
    }, 600);
    this.open(frame);
  }

  toolbar() {
    const zoom = [
      button({ "aria-label": "Zoom out" }, () => this.stage.zoomBy(0.5), "−"),
      button({}, () => this.stage.fit(), "Fit"),
      button({ "aria-label": "Zoom in" }, () => this.stage.zoomBy(2), "+"),
    ];
    return html(
      "div",
      { class: "toolbar" },
      html("div", { class: "segments" }, ...this.viewButtons),
      html("label", {}, "Against", this.rival),
      html("label", {}, "Exposure", this.exposure, this.stops),
      html("div", { class: "segments" }, ...zoom),
      this.wipeControl,
    );
  }

  /** @param {Frame} frame */
  worstPixels(frame) {
    const pixels = this.probe.checks.filter(fails).flatMap((check) => check.worst_pixel ?? []);
    return pixels.filter((pixel) => pixel.frame === frame.name);
  }

  /** @param {Frame} frame */
  open(frame) {
    this.frame = frame;
    this.frameButtons.forEach((each, i) => each.setAttribute("aria-pressed", `${this.probe.frames[i] === frame}`));
    const kept = this.rival.value;
    this.rival.replaceChildren(
      ...rivalsOf(this.probe, frame).map(({ label }) =>
        html("option", { value: label, selected: label === kept }, label),
      ),
    );
    this.rival.disabled = this.rival.length < 2;
    this.stage.size = { width: Math.max(frame.width, 1), height: Math.max(frame.height, 1) };
    this.stage.marks = this.worstPixels(frame);
    this.stage.fit();
    this.stage.setCursor(this.stage.marks[0] ?? this.stage.center);
    this.load();
  }

  async load() {
    const ticket = ++this.loads;
    const frame = this.frame;
    const rival = rivalsOf(this.probe, frame).at(this.rival.selectedIndex);
    this.layers = [];
    this.element.setAttribute("aria-busy", "true");
    const [rendered, other, error] = await Promise.all([
      loadLayer("Rendered", frame.rendered),
      loadLayer(rival?.label ?? "Reference", rival?.files),
      loadLayer("Error", !rival || rival.files === frame.reference ? frame.error : undefined),
    ]);
    if (ticket !== this.loads) return;
    error.legend = frame.error_legend;
    if (!error.picture && rendered.values && other.values) {
      const least = rival?.files === frame.approved ? 0.004 : 1e-6; // A golden is rounded to 0.4%.
      error.picture = differencePicture(rendered.values, other.values, frame.exposure, least);
      error.label = "Difference";
      error.legend = [`${formatNumber(100 * least)}%`, "100%"];
    }
    this.layers = [rendered, other, error];
    const chosen = this.frameButtons[this.probe.frames.indexOf(frame)];
    chosen.parentElement?.scrollTo(chosen.offsetLeft - this.element.clientWidth / 2, 0);
    this.show();
    this.showValues();
    this.element.setAttribute("aria-busy", "false");
  }

  /** @param {Layer} layer @returns {Pane} */
  exposed(layer) {
    const stops = this.exposure.valueAsNumber;
    if (!layer.values || (stops === 0 && layer.picture)) return layer;
    if (layer.exposed?.stops !== stops) {
      layer.exposed = { stops, picture: exposedPicture(layer.values, this.frame.exposure * 2 ** stops) };
    }
    return { label: layer.label, picture: layer.exposed.picture };
  }

  show() {
    this.viewButtons.forEach((each, i) => each.setAttribute("aria-pressed", `${views[i] === chosenView}`));
    this.wipeControl.hidden = chosenView !== "Wipe";
    this.stops.value = `${this.exposure.valueAsNumber > 0 ? "+" : ""}${this.exposure.valueAsNumber} EV`;
    if (this.layers.length === 0) return;
    const [rendered, other, error] = [this.exposed(this.layers[0]), this.exposed(this.layers[1]), this.layers[2]];
    const wipe = { picture: other.picture, at: this.wipe.valueAsNumber };
    /** @type {Record<string, Pane[]>} */
    const panes = {
      All: [rendered, other, error].filter((pane) => pane.picture || pane === rendered),
      Rendered: [rendered],
      Reference: [other],
      Error: [error],
      Flip: [this.flipped ? other : rendered],
      Wipe: [{ label: `${rendered.label} | ${other.label}`, picture: rendered.picture, wipe }],
    };
    this.stage.show(
      panes[chosenView].map((pane) => (pane.picture ? pane : { ...pane, label: `${pane.label}: no image` })),
    );
  }

  showValues() {
    const { x, y } = this.stage.cursor;
    const known = this.layers.flatMap(({ label, values }) => (values ? [{ label, values }] : []));
    /** @param {string} label @param {string[]} cells */
    const row = (label, cells) =>
      html("tr", {}, html("th", { scope: "row" }, label), ...cells.map((cell) => html("td", {}, cell)));
    const rows = known.map(({ label, values }) =>
      row(
        label,
        pixelAt(values, x, y).map((sample) =>
          values.scale === 1 ? formatSample(sample) : `${sample}/${values.scale}`,
        ),
      ),
    );

    const [a, b] = this.layers.map((layer) => layer.values);
    if (a && b && a.scale === b.scale && `${a.channels}` === `${b.channels}`) {
      const mine = pixelAt(a, x, y);
      rows.splice(
        2,
        0,
        row(
          "Relative difference",
          pixelAt(b, x, y).map((other, i) =>
            mine[i] === other
              ? "0"
              : `${mine[i] > other ? "+" : ""}${formatNumber((100 * (mine[i] - other)) / Math.abs(other), 3)}%`,
          ),
        ),
      );
    }
    const drift = this.frame.drift;
    const facts = [
      `${this.frame.width} × ${this.frame.height}`,
      `white is ${formatNumber(1 / this.frame.exposure, 4)} at 0 EV`,
    ];
    const stride = this.frame.reference_stride;
    if (stride > 1) facts.push(`the reference and error hold one pixel of each ${stride} × ${stride} block`);
    if (drift) facts.push(`${plural(drift.differing_pixels, "pixel")} over 0.1% from ${drift.against}`);
    if (this.layers.length > 0 && known.length === 0) facts.push(`no values: is ${data.folder} beside this page?`);
    this.readout.replaceChildren(
      table([`Pixel (${x}, ${y})`, ...(known[0]?.values.channels ?? [])], rows),
      html("p", {}, facts.join(" · ")),
    );
  }

  /** @param {string} view */
  setView(view) {
    chosenView = view;
    this.show();
  }

  /** @param {HTMLInputElement} slider @param {number} value */
  slide(slider, value) {
    slider.valueAsNumber = value;
    this.show();
  }

  /** @param {WorstPixel | undefined} pixel */
  goTo(pixel) {
    const frame = this.probe.frames.find(({ name }) => name === pixel?.frame);
    if (!pixel || !frame) return;
    if (frame !== this.frame) this.open(frame);
    this.stage.closeUp(pixel);
    this.element.scrollIntoView({ block: "nearest" });
    this.stage.element.focus({ preventScroll: true });
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    const frames = this.probe.frames;
    const step = (/** @type {number} */ by) =>
      this.open(frames[(frames.indexOf(this.frame) + by + frames.length) % frames.length]);
    return {
      ...Object.fromEntries(views.map((view, i) => [`${i + 1}`, () => this.setView(view)])),
      f: () => this.setView(chosenView === "Rendered" ? "Reference" : "Rendered"),
      n: () => step(1),
      p: () => step(-1),
      e: () => this.slide(this.exposure, this.exposure.valueAsNumber + 1),
      E: () => this.slide(this.exposure, this.exposure.valueAsNumber - 1),
      "[": () => this.slide(this.wipe, this.wipe.valueAsNumber - 0.05),
      "]": () => this.slide(this.wipe, this.wipe.valueAsNumber + 0.05),
      "+": () => this.stage.zoomBy(2),
      "=": () => this.stage.zoomBy(2),
      "-": () => this.stage.zoomBy(0.5),
      0: () => this.stage.fit(),
      w: () =>
        this.goTo(
          this.worstPixels(this.frame)[0] ??
            tightestCheck(this.probe.checks.filter((check) => check.worst_pixel))?.worst_pixel,
        ),
    };
  }
}
