// One probe's frames: which frame, against what, shown how. Every change goes through `change`, into one View.

/** @typedef {{label: string, files?: ImageFiles}} Rival */

/**
 * What a frame can be held against, the most telling first.
 * @param {Probe} probe @param {Frame} frame @returns {Rival[]}
 */
function rivalsOf(probe, frame) {
  const elsewhere = columns
    .filter(({ name }) => name !== probe.column)
    .map(({ name }) => ({
      label: `On ${name}`,
      files: findProbe(probe.name, name)?.frames.find((twin) => twin.name === frame.name)?.rendered,
    }));
  const own = [
    { label: "Approved", files: frame.approved },
    { label: "Reference", files: frame.reference },
  ];
  return [...own, ...elsewhere].filter(({ files }) => exists(files));
}

class Viewer {
  /**
   * @param {Probe} probe It has a frame.
   * @param {Partial<View>} wanted
   * @param {(change: Partial<View>) => void} onChange
   */
  constructor(probe, wanted, onChange) {
    this.probe = probe;
    this.onChange = onChange;
    this.frames = framesOf(probe);
    this.frame = this.frames.find(({ name }) => name === wanted.frame) ?? this.frames[0];
    const against = rivalsOf(probe, this.frame).at(0)?.label ?? "Reference";
    const channel = this.worstPixels.at(0)?.channel || allColors;
    /** @type {View} */
    this.view = {
      ...plainView,
      against,
      channel: isAlpha(channel) ? channel : allColors,
      ...wanted,
      frame: this.frame.name,
    };
    /** @type {Point | undefined} */
    this.hovered = undefined;
    this.flipped = false;
    this.isClosed = false;
    this.loader = new Loader(() => this.show());

    this.stage = new Stage(
      (change) => this.change(change),
      (pixel) => {
        this.hovered = pixel;
        if (!this.view.pin) this.show();
      },
    );
    const blamed = blamedFrames(probe);
    this.frameButtons = this.frames.map((each) =>
      button(
        { class: blamed.includes(each) && "bad", title: each.name },
        () => this.open(each),
        thumbnail(exists(each.rendered) ? each.rendered : each.reference, ""),
        html("span", {}, each.name),
      ),
    );
    this.modeButtons = modes.map((mode, i) => button({ title: `Key ${i + 1}` }, () => this.change({ mode }), mode));
    this.against = menu("against", (against) => this.change({ against }));
    this.channel = menu("channel", (channel) => this.change({ channel }));
    this.exposure = html("input", { type: "range", name: "exposure", min: -12, max: 12, step: 0.5 });
    this.exposure.addEventListener("input", () => this.change({ ev: this.exposure.valueAsNumber }));
    this.stops = html("output");
    this.caption = html("p", { class: "caption" });
    this.readout = html("div", { class: "readout", role: "status" });
    this.element = html(
      "section",
      { class: "viewer", "aria-busy": "true" },
      html("div", { class: "frames", hidden: this.frames.length === 1 }, ...this.frameButtons),
      this.toolbar(),
      this.caption,
      this.stage.element,
      this.readout,
    );

    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.show()));
    this.resizing.observe(this.element);
    this.blink = setInterval(() => {
      if (this.view.mode !== "Flip" || matchMedia("(prefers-reduced-motion)").matches) return;
      this.flipped = !this.flipped;
      this.show();
    }, 600);
  }

  /** Nothing more is loaded or painted. */
  close() {
    this.isClosed = true;
    this.resizing.disconnect();
    clearInterval(this.blink);
  }

  toolbar() {
    const zoom = [
      button({ "aria-label": "Zoom out" }, () => this.stage.zoomBy(0.5), "−"),
      button({}, () => this.stage.zoomBy(0), "Fit"),
      button({ "aria-label": "Zoom in" }, () => this.stage.zoomBy(2), "+"),
    ];
    return html(
      "div",
      { class: "toolbar" },
      html("div", { class: "segments" }, ...this.modeButtons),
      html("label", {}, "Against", this.against),
      html("label", {}, "Channel", this.channel),
      html("label", {}, "Exposure", this.exposure, this.stops),
      html("div", { class: "segments" }, ...zoom),
    );
  }

  /** Of the failing checks, in the frame on view. */
  get worstPixels() {
    const pixels = worstFirst(this.probe.checks.filter(fails)).flatMap((check) => check.worst_pixel ?? []);
    return pixels.filter((pixel) => pixel.frame === this.frame.name);
  }

  /** @param {Partial<View>} change */
  change(change) {
    this.view = { ...this.view, ...change };
    this.show();
    this.onChange(change);
  }

  /**
   * Frames of one size, such as the layers of an image, keep the place.
   * @param {Frame} frame
   */
  open(frame) {
    const isAlike = frame.width === this.frame.width && frame.height === this.frame.height;
    this.frame = frame;
    this.hovered = undefined;
    this.loader.pictures.clear();
    this.change({
      frame: frame.name,
      channel: allColors,
      ...(!isAlike && { zoom: 1, center: undefined, pin: undefined }),
    });
    this.revealFrameButton();
  }

  revealFrameButton() {
    const chosen = this.frameButtons[this.frames.indexOf(this.frame)];
    chosen.parentElement?.scrollTo(chosen.offsetLeft + (chosen.clientWidth - this.element.clientWidth) / 2, 0);
  }

  /** @param {Rival} rival @returns {Pane} */
  errorPane({ files }) {
    const { loader, frame, view } = this;
    if ((files ?? frame.reference) === frame.reference && view.against === "Reference" && frame.error.picture) {
      return { label: "Error", legend: frame.error_legend, paint: () => picturePatch(loader, frame, frame.error) };
    }
    if (!files?.tiles || !frame.rendered.tiles) return { label: "Difference" };
    const least = files === frame.approved ? 0.004 : 1e-6; // A golden is rounded to 0.4%.
    const legend = [`${formatNumber(100 * least)}%`, "100%"];
    return { label: "Difference", legend, paint: differencePainter(loader, frame, files, view, least) };
  }

  /** @param {Rival} rival @returns {Pane[]} */
  panes(rival) {
    const [rendered, other] = [{ label: "Rendered", files: this.frame.rendered }, rival].map(({ label, files }) => ({
      label,
      paint: files && exists(files) ? imagePainter(this.loader, this.frame, files, this.view) : undefined,
    }));
    const present = [rendered, other, this.errorPane(rival)].filter((pane) => pane.paint);
    /** @type {Record<string, Pane[]>} */
    const panes = {
      All: present.length > 0 ? present : [rendered],
      Rendered: [rendered],
      Reference: [other],
      Error: [this.errorPane(rival)],
      Flip: [this.flipped ? other : rendered],
      Wipe: [{ label: `${rendered.label} | ${other.label}`, paint: rendered.paint, wiped: other.paint }],
    };
    return panes[this.view.mode];
  }

  show() {
    if (this.isClosed) return;
    const { frame, view } = this;
    const rivals = rivalsOf(this.probe, frame);
    // A frame that lacks the chosen rival shows none, rather than another in its place.
    const rival = rivals.find(({ label }) => label === view.against) ?? { label: view.against };
    const [x, y] = frame.marks.at(0) ?? [frame.width / 2, frame.height / 2];
    const cursor = pixelWithin(frame, view.pin ?? this.hovered ?? this.worstPixels.at(0) ?? { x, y });
    const pixel = readPixel(this.loader, frame, rival, cursor);

    this.frameButtons.forEach((each, i) => each.setAttribute("aria-pressed", `${this.frames[i] === frame}`));
    this.modeButtons.forEach((each, i) => each.setAttribute("aria-pressed", `${modes[i] === view.mode}`));
    offer(
      this.against,
      rivals.map(({ label }) => label),
      view.against,
    );
    if (pixel.channels.length > 0 || this.channel.length === 0) {
      offer(this.channel, [allColors, ...pixel.channels], view.channel);
    }
    this.exposure.valueAsNumber = view.ev;
    this.stops.value = `${signed(view.ev, `${view.ev}`)} EV`;
    this.caption.textContent = frame.caption;
    this.stage.show({ frame, view, panes: this.panes(rival), worst: this.worstPixels, cursor: pixel.point });
    this.readout.replaceChildren(pixelTable(pixel), this.facts(pixel));
    this.element.setAttribute("aria-busy", `${this.loader.isBusy}`);
  }

  /** @param {ReturnType<typeof readPixel>} pixel */
  facts({ note, rows }) {
    const { frame, view } = this;
    const white = formatNumber(1 / (frame.exposure * 2 ** view.ev), 4);
    const lines = [
      `${frame.width} × ${frame.height}; white is ${white}.`,
      view.pin ? "Pinned. Click it again, or press Escape, to let go." : "Click or tap a pixel to pin it.",
      note,
      frame.drift && `${plural(frame.drift.differing_pixels, "pixel")} over 0.1% from ${frame.drift.against}.`,
      rows.length === 0 && !this.loader.isBusy && "No values. Is the rest of the report's folder beside this page?",
    ];
    return html("div", {}, ...lines.map((line) => line && html("p", {}, line)));
  }

  /** @param {WorstPixel | undefined} pixel */
  goTo(pixel) {
    const frame = this.frames.find(({ name }) => name === pixel?.frame);
    if (!pixel || !frame) return;
    if (frame !== this.frame) this.open(frame);
    const pin = { x: pixel.x, y: pixel.y };
    const channel = isAlpha(pixel.channel) ? pixel.channel : this.view.channel;
    const zoom = Math.max(frame.width / 24, 1);
    this.change({ pin, channel, zoom, center: zoom > 1 ? middleOf(pin) : undefined });
    this.element.scrollIntoView({ block: "nearest" });
    this.stage.element.focus({ preventScroll: true });
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    const { frames, view } = this;
    const step = (/** @type {number} */ by) =>
      this.open(frames[(frames.indexOf(this.frame) + by + frames.length) % frames.length]);
    const located = this.probe.checks.filter((check) => check.worst_pixel);
    return {
      ...Object.fromEntries(modes.map((mode, i) => [`${i + 1}`, () => this.change({ mode })])),
      f: () => this.change({ mode: view.mode === "Rendered" ? "Reference" : "Rendered" }),
      n: () => step(1),
      p: () => step(-1),
      e: () => this.change({ ev: Math.min(view.ev + 1, 24) }),
      E: () => this.change({ ev: Math.max(view.ev - 1, -24) }),
      "[": () => this.change({ wipe: Math.max(view.wipe - 0.05, 0) }),
      "]": () => this.change({ wipe: Math.min(view.wipe + 0.05, 1) }),
      "+": () => this.stage.zoomBy(2),
      "=": () => this.stage.zoomBy(2),
      "-": () => this.stage.zoomBy(0.5),
      0: () => this.stage.zoomBy(0),
      w: () => this.goTo(this.worstPixels.at(0) ?? tightestCheck(located)?.worst_pixel),
      Escape: () => this.change({ pin: undefined }),
    };
  }
}
