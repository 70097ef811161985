// The report of luxdiff on two folders.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { test } from "node:test";

import { grey } from "./tab.js";

/** @param {import("./tab.js").Tab} tab @param {string} luxdiff */
export function testImagePairs(tab, luxdiff) {
  const { page } = tab;
  const open = (/** @type {string} */ probe, address = {}) => tab.open("diff", { probe, ...address });

  test("the test image is shown scaled and turned, as it was compared", async () => {
    await open("turned.exr", { pin: "0_0", mode: "Rendered" });
    assert.deepEqual((await tab.readout()).slice(1, 4), [
      "Rendered|400|400|400",
      "Reference|400|400|400",
      "Difference|0|0|0",
    ]);
    assert.deepEqual(await tab.texts(".caption"), [
      "The test image is scaled by 2. The test image is turned upside down.",
    ]);
    // 400 and 100 of 512, so the exposure suits it too.
    assert.deepEqual([await tab.color(-0.3, -0.3), await tab.color(-0.3, 0.3)], [grey(229), grey(122)]);
  });

  test("each part and layer is a frame, and the one that differs opens", async () => {
    await open("parts.exr");
    assert.deepEqual(await tab.texts(".frames button"), ["shadow", "beauty"]);
    assert.deepEqual((await tab.readout()).slice(1, 3), ["Rendered|3|2|2", "Reference|2|2|2"]);

    await open("layers.exr");
    assert.deepEqual(await tab.texts(".frames button"), ["Z", "image", "id", "diffuse"]);
    assert.deepEqual((await tab.readout()).slice(0, 3), ["Pixel (0, 0)|Z", "Rendered|12", "Reference|10"]);
    await tab.press("n");
    assert.deepEqual((await tab.readout()).slice(0, 3), [
      "Pixel (4, 4)|R|G|B|A",
      "Rendered|0.25|0.5|0.75|1",
      "Reference|0.25|0.5|0.75|1",
    ]);
    await tab.press("n");
    assert.deepEqual((await tab.readout()).slice(1, 4), ["Rendered|16777217", "Reference|16777216", "Difference|+1"]);
  });

  test("a pair that differs in alpha opens on it", async () => {
    await open("alpha.png", { mode: "Rendered" });
    assert.deepEqual([(await tab.controls())[3], (await tab.readout())[3]], ["A", "Difference|0|0|0|-255/255"]);
    assert.deepEqual(await tab.color(), grey(0));
    await tab.choose("channel", "Colour");
    assert.deepEqual(await tab.color(), [10, 20, 30]);
  });

  test("the side that exists is shown", async () => {
    for (const [name, side] of [
      ["gone.png", "Reference"],
      ["broken.png", "Reference"],
      ["-new [1].png", "Rendered"],
    ]) {
      await open(name);
      assert.deepEqual([await tab.texts("figcaption"), await tab.color()], [[side], [10, 20, 30]]);
    }
  });

  test("a 4K pair shows without its values, loads them by tile, and stops on leaving", async () => {
    await tab.open("diff");
    await page.evaluate(() => {
      document.body.dataset.loaded = "";
      const note = (/** @type {Node} */ node) =>
        (document.body.dataset.loaded += `${Reflect.get(node, "src").split("/").pop()} `);
      new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note))).observe(
        document.head,
        { childList: true },
      );
      location.hash = "probe=4k.exr";
    });
    const loaded = () => page.evaluate(() => document.body.dataset.loaded);
    await tab.settle();
    assert.equal(await loaded(), "0.test.7.4.js 0.reference.7.4.js ");
    assert.deepEqual((await tab.readout()).slice(0, 3), [
      "Pixel (3839, 2159)|R|G|B",
      "Rendered|1|1|5",
      "Reference|1|1|1",
    ]);
    assert.deepEqual(await tab.color(0, 0), grey(255));

    // This view needs two overviews and a tile of each image. It is left while the first of those loads.
    await page.evaluate(() => {
      document.body.dataset.loaded = "";
      new MutationObserver(() => (location.hash = "overview")).observe(document.head, { childList: true });
      location.hash = "probe=4k.exr&ev=-1";
    });
    await page.waitForSelector(".card");
    await new Promise((resolve) => setTimeout(resolve, 500));
    assert.equal(await loaded(), "0.test.7.4.js ");
  });

  test("ticked images make one command, which approves just those", async () => {
    await tab.open("diff");
    for (const name of ["-new [1].png", "gone.png"]) await tab.click(`.tick input[value="${name}"]`);
    assert.deepEqual(await page.$$(`.tick input:is([value="broken.png"], [value="turned.exr"])`), []);
    await tab.click(`nav a[title^="alpha.png"]`);
    await tab.press("a", "j");
    await page.reload();
    const [line] = await tab.texts("footer code");
    const env = { PATH: `${dirname(luxdiff)}:${process.env.PATH}` };
    const said = execFileSync("sh", ["-c", `${line} --dry-run`], { env, encoding: "utf8" });
    assert.deepEqual(said.split("\n").slice(0, -2), [
      "would add -new [1].png",
      "would replace alpha.png",
      "would remove gone.png",
    ]);
  });
}
