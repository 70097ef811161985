// Panes that show pictures under one pan, zoom and pixel cursor. The view is the viewer's: they only ask to change it.

/** @typedef {{label: string, paint?: Painter, legend?: string[], wiped?: Painter}} Pane */

/**
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {View} view
 * @property {Pane[]} panes
 * @property {Point[]} worst The worst pixels of failing checks.
 * @property {Point} cursor The pixel whose values are shown.
 */

class Stage {
  /** @param {(change: Partial<View>) => void} change @param {(pixel: Point) => void} hover */
  constructor(change, hover) {
    this.change = change;
    this.hover = hover;
    /** @type {Scene | undefined} */
    this.scene = undefined;
    /**
     * Where a pointer went down, and the centre at that time.
     * @type {Point & {center: Point, moved: boolean} | undefined}
     */
    this.press = undefined;
    this.figures = [0, 1, 2].map(() => this.makeFigure());
    const label = "Image. Arrow keys move the pinned pixel; plus and minus zoom.";
    this.element = html("div", { class: "stage", tabindex: 0, role: "application", "aria-label": label });
    this.element.append(...this.figures.map(({ figure }) => figure));
    this.element.addEventListener("keydown", (event) => this.moveByKey(event));
  }

  makeFigure() {
    const canvas = html("canvas");
    const caption = html("figcaption");
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.press = { x: event.clientX, y: event.clientY, center: this.center, moved: false };
    });
    canvas.addEventListener("pointermove", (event) => this.moveByPointer(canvas, event));
    canvas.addEventListener("pointercancel", () => (this.press = undefined));
    canvas.addEventListener("pointerup", (event) => {
      if (this.press?.moved === false) this.togglePin(this.pixelUnder(canvas, event));
      this.press = undefined;
    });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(this.zoom > 1 ? 0 : 8, this.pixelUnder(canvas, event)));
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.activeElement !== this.element) return; // Until then, the wheel is the page's.
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / 240), this.pixelUnder(canvas, event));
    });
    return { figure: html("figure", {}, canvas, caption), canvas, caption };
  }

  get size() {
    return { width: Math.max(this.scene?.frame.width ?? 1, 1), height: Math.max(this.scene?.frame.height ?? 1, 1) };
  }

  get zoom() {
    return this.scene?.view.zoom ?? 1;
  }

  get center() {
    return this.scene?.view.center ?? { x: this.size.width / 2, y: this.size.height / 2 };
  }

  /** Screen pixels to an image pixel. Whole where it can be, so that all are one size. */
  scaleAt(zoom = this.zoom) {
    const { clientWidth, clientHeight } = this.figures[0].canvas;
    const scale = zoom * Math.min(clientWidth / this.size.width, clientHeight / this.size.height);
    return scale > 3 ? Math.floor(scale) : scale;
  }

  /** @param {HTMLCanvasElement} canvas @param {MouseEvent} event */
  pixelUnder(canvas, event) {
    const box = canvas.getBoundingClientRect();
    return pixelWithin(this.size, {
      x: this.center.x + (event.clientX - box.left - box.width / 2) / this.scaleAt(),
      y: this.center.y + (event.clientY - box.top - box.height / 2) / this.scaleAt(),
    });
  }

  /** @param {Point} pixel */
  togglePin(pixel) {
    const pin = this.scene?.view.pin;
    this.hover(pixel);
    this.change({ pin: pin?.x === pixel.x && pin.y === pixel.y ? undefined : pixel });
  }

  /** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
  moveByPointer(canvas, event) {
    const press = this.press;
    if (!press) return this.hover(this.pixelUnder(canvas, event));
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    const tremor = 6; // Screen pixels that a finger moves during a tap.
    press.moved ||= Math.hypot(right, down) > tremor;
    if (press.moved && this.scene?.view.mode === "Wipe" && !event.shiftKey) {
      const box = canvas.getBoundingClientRect();
      this.change({ wipe: clamp((event.clientX - box.left) / box.width, 0, 1) });
    } else if (press.moved && this.zoom > 1) {
      const x = clamp(press.center.x - right / this.scaleAt(), 0, this.size.width);
      this.change({ center: { x, y: clamp(press.center.y - down / this.scaleAt(), 0, this.size.height) } });
    }
  }

  /** @param {KeyboardEvent} event */
  moveByKey(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step || event.altKey || !this.scene) return;
    event.preventDefault();
    const { x, y } = this.scene.view.pin ?? this.scene.cursor;
    const pixels = event.shiftKey ? 10 : 1;
    const pin = pixelWithin(this.size, { x: x + pixels * step[0], y: y + pixels * step[1] });
    this.change({ pin, center: this.zoom > 1 ? middleOf(pin) : undefined });
  }

  /**
   * The pixel keeps its place on the screen.
   * @param {number} factor @param {Point | undefined} pixel
   */
  zoomBy(factor, pixel = this.scene?.cursor) {
    const zoom = Math.min(this.zoom * factor, Math.max(this.size.width, this.size.height) / 3);
    if (zoom <= 1 || !pixel) return this.change({ zoom: 1, center: undefined });
    const shrink = this.scaleAt() / this.scaleAt(zoom);
    const { x, y } = middleOf(pixel);
    this.change({ zoom, center: { x: x + (this.center.x - x) * shrink, y: y + (this.center.y - y) * shrink } });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.element.style.setProperty("--aspect", `${this.size.width / this.size.height}`);
    this.element.classList.toggle("zoomed", this.zoom > 1);
    this.figures.forEach(({ figure, caption }, i) => {
      const pane = scene.panes.at(i);
      figure.hidden = !pane;
      if (pane)
        caption.replaceChildren(pane.paint ? pane.label : `${pane.label}: no image`, heatLegend(pane.legend ?? []));
    });
    scene.panes.forEach((pane, i) => this.drawPane(scene, pane, this.figures[i].canvas));
  }

  /** @param {Scene} scene @param {Pane} pane @param {HTMLCanvasElement} canvas */
  drawPane({ frame, view, worst, cursor }, { paint, wiped }, canvas) {
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context || width === 0) return;
    const scale = this.scaleAt();
    const left = Math.round(width / 2 - this.center.x * scale);
    const top = Math.round(height / 2 - this.center.y * scale);
    const region = {
      left: -left / scale,
      top: -top / scale,
      right: (width - left) / scale,
      bottom: (height - top) / scale,
    };
    context.scale(devicePixelRatio, devicePixelRatio);
    const place = (/** @type {Painter | undefined} */ painter) => {
      for (const { picture, x, y, step } of painter?.({ ...region, scale }) ?? []) {
        const size = scale * step;
        context.imageSmoothingEnabled = size < 1;
        context.drawImage(picture, left + x * scale, top + y * scale, picture.width * size, picture.height * size);
      }
    };

    place(paint);
    if (view.mode === "Wipe") {
      const divide = Math.round(view.wipe * width);
      context.save();
      context.rect(divide, 0, width, height);
      context.clip();
      context.clearRect(0, 0, width, height);
      place(wiped);
      context.restore();
      context.fillStyle = "#4da3ff";
      context.fillRect(divide - 1, 0, 2, height);
    }

    // Each outline is light on dark, so that it shows on any picture.
    const outline = (/** @type {Point[]} */ pixels, /** @type {number} */ least, /** @type {string} */ color) => {
      const side = Math.max(scale + least / 3, least);
      context.beginPath();
      for (const { x, y } of pixels.map(middleOf)) {
        context.rect(left + x * scale - side / 2, top + y * scale - side / 2, side, side);
      }
      Object.assign(context, { strokeStyle: "#000", lineWidth: 2.5 }).stroke();
      Object.assign(context, { strokeStyle: color, lineWidth: 1.5 }).stroke();
    };
    outline(
      frame.marks.map(([x, y]) => ({ x, y })),
      5,
      "#ff5d52",
    );
    outline(worst, 18, "#ff5d52");
    outline([cursor], 7, view.pin ? "#4da3ff" : "#fff");
  }
}

/** @param {Point} pixel */
const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** @param {{width: number, height: number}} size @param {Point} point */
const pixelWithin = ({ width, height }, { x, y }) => ({
  x: Math.max(Math.min(Math.floor(x), width - 1), 0),
  y: Math.max(Math.min(Math.floor(y), height - 1), 0),
});
