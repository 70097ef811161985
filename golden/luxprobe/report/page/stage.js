// Panes that show pictures under one pan, zoom and pixel cursor.

/** @typedef {HTMLImageElement | HTMLCanvasElement | undefined} Picture */
/** @typedef {{label: string, picture: Picture, legend?: string[], wipe?: {picture: Picture, at: number}}} Pane */
/** @typedef {{x: number, y: number}} Point */

class Stage {
  /** @param {(cursor: Point) => void} onCursor @param {(fraction: number) => void} onWipe */
  constructor(onCursor, onWipe) {
    this.onCursor = onCursor;
    this.onWipe = onWipe;
    this.size = { width: 1, height: 1 };
    this.zoom = 1; // 1 fits the pane.
    this.center = { x: 0, y: 0 };
    this.cursor = { x: 0, y: 0 };
    /**
     * The worst pixels of failing checks.
     * @type {Point[]}
     */
    this.marks = [];
    /** @type {Pane[]} */
    this.panes = [];
    this.figures = [0, 1, 2].map(() => this.makeFigure());
    const label = "Image. Arrow keys move the pixel cursor; plus and minus zoom.";
    this.element = html("div", { class: "stage", tabindex: 0, role: "application", "aria-label": label });
    this.element.append(...this.figures.map(({ figure }) => figure));
    this.element.addEventListener("keydown", (event) => this.moveByKey(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  makeFigure() {
    const canvas = html("canvas");
    const caption = html("figcaption");
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.moveByPointer(canvas, event));
    canvas.addEventListener("dblclick", () => (this.zoom > 1 ? this.fit() : this.zoomBy(8)));
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.activeElement !== this.element) return; // Until then, the wheel is the page's.
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 240));
    });
    return { figure: html("figure", {}, canvas, caption), canvas, caption };
  }

  /** Screen pixels to an image pixel. Whole where it can be, so that all are one size. */
  get scale() {
    const { clientWidth, clientHeight } = this.figures[0].canvas;
    const scale = this.zoom * Math.min(clientWidth / this.size.width, clientHeight / this.size.height);
    return scale > 3 ? Math.floor(scale) : scale;
  }

  /** @param {Point} point */
  clamped({ x, y }) {
    return { x: Math.min(Math.max(x, 0), this.size.width - 1), y: Math.min(Math.max(y, 0), this.size.height - 1) };
  }

  /** @param {Point} point */
  setCursor(point) {
    this.cursor = this.clamped({ x: Math.floor(point.x), y: Math.floor(point.y) });
    this.onCursor(this.cursor);
    this.draw();
  }

  /** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
  moveByPointer(canvas, event) {
    const box = canvas.getBoundingClientRect();
    if (event.buttons === 1 && this.panes[0]?.wipe && !event.shiftKey) {
      this.onWipe((event.clientX - box.left) / box.width);
    } else if (event.buttons !== 0) {
      const { x, y } = this.center;
      this.center = this.clamped({ x: x - event.movementX / this.scale, y: y - event.movementY / this.scale });
    }
    this.setCursor({
      x: this.center.x + (event.clientX - box.left - box.width / 2) / this.scale,
      y: this.center.y + (event.clientY - box.top - box.height / 2) / this.scale,
    });
  }

  /** @param {KeyboardEvent} event */
  moveByKey(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 10 : 1;
    const next = this.clamped({ x: this.cursor.x + pixels * step[0], y: this.cursor.y + pixels * step[1] });
    if (this.zoom > 1) this.center = { x: next.x + 0.5, y: next.y + 0.5 };
    this.setCursor(next);
  }

  fit() {
    this.zoom = 1;
    this.center = { x: this.size.width / 2, y: this.size.height / 2 };
    this.draw();
  }

  /**
   * Zooms about the cursor, which keeps its place on the screen.
   * @param {number} factor
   */
  zoomBy(factor) {
    const before = this.scale;
    this.zoom = Math.min(this.zoom * factor, Math.max(this.size.width, this.size.height) / 3);
    if (this.zoom <= 1) return this.fit();
    const shrink = before / this.scale;
    const [x, y] = [this.cursor.x + 0.5, this.cursor.y + 0.5];
    this.center = { x: x + (this.center.x - x) * shrink, y: y + (this.center.y - y) * shrink };
    this.draw();
  }

  /** @param {Point} pixel */
  closeUp(pixel) {
    this.zoom = Math.max(this.size.width / 24, 1);
    this.center = { x: pixel.x + 0.5, y: pixel.y + 0.5 };
    this.setCursor(pixel);
  }

  /** @param {Pane[]} panes */
  show(panes) {
    this.panes = panes;
    this.figures.forEach(({ figure, caption }, i) => {
      figure.hidden = i >= panes.length;
      caption.replaceChildren(panes[i]?.label ?? "", heatLegend(panes[i]?.legend ?? []));
    });
    this.draw();
  }

  draw() {
    this.panes.forEach((pane, i) => this.drawPane(pane, this.figures[i].canvas));
  }

  /** @param {Pane} pane @param {HTMLCanvasElement} canvas */
  drawPane({ picture, wipe }, canvas) {
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) return;
    const scale = this.scale;
    const left = Math.round(width / 2 - this.center.x * scale);
    const top = Math.round(height / 2 - this.center.y * scale);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = scale < 1;
    const place = (/** @type {Picture} */ image) =>
      image && context.drawImage(image, left, top, image.width * scale, image.height * scale);

    place(picture);
    if (wipe) {
      const divide = Math.round(wipe.at * width);
      context.save();
      context.rect(divide, 0, width, height);
      context.clip();
      context.clearRect(0, 0, width, height);
      place(wipe.picture);
      context.restore();
      context.fillStyle = "#4da3ff";
      context.fillRect(divide - 1, 0, 2, height);
    }

    // Each outline is light on dark, so that it shows on any picture.
    const outline = (/** @type {Point} */ { x, y }, /** @type {number} */ least, /** @type {string} */ color) => {
      const side = Math.max(scale + least / 3, least);
      for (const [style, lineWidth] of /** @type {const} */ ([
        ["#000", 3],
        [color, 1.5],
      ])) {
        Object.assign(context, { strokeStyle: style, lineWidth });
        context.strokeRect(left + (x + 0.5) * scale - side / 2, top + (y + 0.5) * scale - side / 2, side, side);
      }
    };
    for (const mark of this.marks) outline(mark, 18, "#ff5d52");
    outline(this.cursor, 7, "#fff");
  }
}
