// A browser's tab, as a reader uses it. Each action returns once the page has loaded and painted all that it shows.
import { pathToFileURL } from "node:url";

const desk = { width: 1400, height: 1000 };
export const phone = { width: 375, height: 720 };

export class Tab {
  /** @param {import("puppeteer-core").Page} page @param {string} folder */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    /** @type {string[]} */
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(`${error}`));
  }

  /** @param {string} report @param {Record<string, string>} address */
  async open(report, address = {}, viewport = desk) {
    await this.page.setViewport(viewport);
    await this.openUrl(`${pathToFileURL(`${this.folder}/${report}/report.html`)}#${new URLSearchParams(address)}`);
  }

  /** As another reader would, who has only the link. */
  async openUrl(/** @type {string} */ url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.settle();
  }

  async settle() {
    await this.page.evaluate(async () => {
      do await new Promise((resolve) => setTimeout(resolve, 20));
      while (document.querySelector("[aria-busy=true]"));
    });
  }

  /** The address follows the view a moment later. */
  async url(/** @type {string} */ containing) {
    await this.page.waitForFunction((text) => location.hash.includes(text), { polling: 50 }, containing);
    return this.page.evaluate(() => location.href);
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  /** @param {string} name @param {string} value */
  async choose(name, value) {
    await this.page.select(`select[name=${name}]`, value);
    await this.settle();
  }

  async back() {
    await this.page.evaluate(
      () => new Promise((resolve) => [addEventListener("popstate", () => resolve(true)), history.back()]),
    );
    await this.settle();
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((each) => each.checkVisibility()).map((each) => each.textContent),
    );
  }

  /** The table of the pixel's values, a row to a string. */
  readout() {
    return this.page.$$eval(".readout tr", (rows) =>
      rows.map((row) => Array.from(row.cells, (cell) => cell.textContent).join("|")),
    );
  }

  /** The frame, the mode, the rival, the channel and the exposure, as the controls show them. */
  controls() {
    return this.page.$$eval(".viewer :is([aria-pressed=true], select, output)", (all) =>
      all.map((each) => (each instanceof HTMLSelectElement ? each.value : each.textContent)),
    );
  }

  /** A place on the screen, from the middle of the first pane in shares of its height. */
  async place(/** @type {number} */ right, /** @type {number} */ down) {
    return this.page.$eval(
      ".stage canvas",
      (canvas, right, down) => {
        canvas.scrollIntoView({ block: "nearest" });
        const { left, top, width, height } = canvas.getBoundingClientRect();
        return { x: Math.round(left + width / 2 + right * height), y: Math.round(top + (0.5 + down) * height) };
      },
      right,
      down,
    );
  }

  /** The colour there, from a screenshot: a page from the disk may not read back the pictures that it drew. */
  async color(right = 0, down = -0.3) {
    const png = await this.page.screenshot({
      encoding: "base64",
      clip: { ...(await this.place(right, down)), width: 1, height: 1 },
      captureBeyondViewport: false,
    });
    return this.page.evaluate(async (png) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()), 0, 0);
      return Array.from(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? []);
    }, png);
  }
}

/** @param {number} code */
export const grey = (code) => [code, code, code];
