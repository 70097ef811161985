// The reports of a run and of a sweep.
import assert from "node:assert/strict";
import { test } from "node:test";

import { grey, phone } from "./tab.js";

/** @param {import("./tab.js").Tab} tab */
export function testProbes(tab) {
  const { page } = tab;

  test("the overview has failures first, and loads no values", async () => {
    await tab.open("run");
    assert.equal(await page.title(), "Failed · luxprobe");
    assert.deepEqual((await tab.texts(".card h3")).slice(0, 2), ["wallFail", "lost and 1 moreCrash"]);
    assert.ok((await tab.texts("article > :first-child .cause p")).includes("rect highlights: too bright"));
    assert.match((await tab.texts("header p")).join(), /my lights\.glsl/);
    assert.equal((await page.$$("img:not([loading=lazy]), script[src]")).length, 0);
    const light = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    await tab.press("t");
    assert.notEqual(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor), light);
  });

  test("a probe's page sorts its checks by the limit used, and gives both commands", async () => {
    await tab.open("run");
    await tab.press("j");
    assert.deepEqual(await tab.texts(".cause"), ["rect highlights: too bright"]);
    assert.deepEqual(await tab.texts(".checks .toggle"), ["evenness", "slightly off", "albedo", "fine", "lit pixels"]);
    assert.deepEqual(await tab.texts(".checks .margin"), ["2×", "1.25×", "25%", "10%", "1.07× the floor"]);
    assert.deepEqual(await tab.texts("article > .command code"), [
      "luxprobe run --shader 'my lights.glsl' -D A=1 wall",
      "luxprobe run --shader replay/shader.spv wall",
    ]);
    await tab.click(".toggle");
    assert.deepEqual(await tab.texts(".details code"), [
      "luxprobe eval --compare --shader 'my lights.glsl' -D A=1 <<<'{}'",
    ]);
    assert.equal((await page.$$(".plot circle")).length, 3);
  });

  test("the keyboard and the pointer reach every value, whatever the exposure", async () => {
    await tab.open("run", { probe: "wall" });
    assert.deepEqual((await tab.readout()).slice(0, 3), [
      "Pixel (5, 6)|R|G|B",
      "Rendered|123456.79|50|50",
      "Reference|25|25|25",
    ]);
    await tab.press("w", "ArrowLeft");
    assert.deepEqual((await tab.readout()).slice(0, 2), ["Pixel (4, 6)|R|G|B", "Rendered|1.5e-20|50|50"]);
    await tab.press("0", "2", "Escape");
    assert.deepEqual(await tab.color(), grey(188)); // The sRGB codes of 0.5, 1 and 0.25.
    await tab.press("e");
    assert.deepEqual(await tab.color(), grey(255));
    await tab.press("E", "f");
    assert.deepEqual(await tab.color(), grey(137));
    await tab.press("6");
    assert.deepEqual([await tab.color(-0.25), await tab.color(0.25)], [grey(188), grey(137)]);
    const { x, y } = await tab.place(-0.45, 0.45);
    await page.mouse.move(x, y);
    await tab.settle();
    assert.deepEqual((await tab.readout()).slice(0, 2), ["Pixel (0, 7)|R|G|B", "Rendered|NaN|50|50"]);
  });

  test("on a grid, the table compares the pixel that was judged", async () => {
    await tab.open("run", { probe: "grid", pin: "4_0" });
    assert.deepEqual(await tab.readout(), [
      "Pixel (6, 2)|R|G|B",
      "Rendered|7|7|7",
      "Reference|7|7|7",
      "Difference|0|0|0",
      "Error|0.1%|0.1%|0.1%",
    ]);
    await tab.open("run", { probe: "grid", pin: "2_6" });
    assert.deepEqual(await tab.readout(), ["Pixel (2, 6)|R|G|B", "Rendered|3|3|3"]);
    assert.ok((await tab.texts(".readout p")).includes("This pixel was not judged."));
  });

  test("an illustration comes first, with its marks", async () => {
    await tab.open("run", { probe: "verify", mode: "Rendered", pin: "0_0" });
    assert.deepEqual(await tab.texts(".frames button, .caption"), ["render", "samples", "Red squares are wrong."]);
    const [red, green] = await tab.color();
    assert.ok(red > 100 && red > 2 * green, `${red} and ${green} are no red mark`);
  });

  test("users' text stays text", async () => {
    await tab.open("run");
    await tab.click(".card:last-child a");
    const [name] = await tab.texts("nav [aria-current]");
    assert.match(name ?? "", /<b>/);
    assert.deepEqual(await tab.texts(".claim, article pre, .caption"), [name, name, name]);
    assert.equal((await page.$$("b")).length, 0);
    assert.equal((await tab.readout())[1], "Rendered|10/255|20/255|30/255|0/255");
    const addresses = await page.$$eval("[src], [href]", (all) =>
      all.map((each) => each.getAttribute("src") ?? each.getAttribute("href")),
    );
    assert.deepEqual(
      addresses.filter((address) => !/^(\.\/|#|data:)/.test(address ?? "")),
      [],
    );
  });

  test("a sweep's cell opens the frame that differs most, and the view survives a link, a reload and Back", async () => {
    await tab.open("sweep");
    await tab.click("tbody td:last-child .cell");
    assert.deepEqual(await tab.controls(), ["drifting", "All", "On first", "Colour", "0 EV"]);
    assert.ok((await tab.texts(".readout p")).includes("64 pixels over 0.1% from first."));

    await tab.choose("channel", "G");
    await page.focus(".stage");
    await tab.press("6", "]", "e", "+", "ArrowLeft");
    // The page writes the address anew from what it shows, so a zoom or a centre that was lost would be missing there.
    const colors = async () => [await tab.color(0.04), await tab.color(0.3)];
    const seen = async () => [await tab.controls(), await tab.readout(), await colors(), await tab.url("pin=3_4")];
    const before = await seen();
    const url = await tab.url("pin=3_4");
    assert.deepEqual(before[0], ["drifting", "Wipe", "On first", "G", "+1 EV"]);
    assert.match(url, /zoom=2.*center=3.5_4.5/);
    await tab.press("o");
    await tab.back();
    assert.deepEqual(await seen(), before);
    await page.reload();
    await tab.settle();
    assert.deepEqual(await seen(), before);
    await tab.openUrl(url);
    assert.deepEqual(await seen(), before);
    await tab.press("c");
    assert.deepEqual(await tab.controls(), ["drifting", "Wipe", "On second", "G", "+1 EV"]);
  });

  test("Against does not change by itself", async () => {
    await tab.open("sweep", { probe: "lamp", column: "second" });
    assert.deepEqual((await tab.controls()).slice(0, 3), ["steady", "All", "Reference"]);
    await tab.press("n");
    assert.deepEqual((await tab.controls()).slice(0, 3), ["drifting", "All", "Reference"]);
    assert.deepEqual(await tab.texts("figcaption"), ["Rendered"]);
  });

  test("Back returns to the same place in a long overview", async () => {
    await tab.open("run");
    await page.$eval("main", (main) => main.scrollTo(0, 3000));
    await tab.settle();
    await tab.press("j");
    await tab.back();
    assert.equal(await page.$eval("main", (main) => main.scrollTop), 3000);
  });

  test("on a phone nothing runs off the screen, and a tap pins a pixel", async () => {
    const overflow = () =>
      page.$$eval("body, header, main, .checks, .readout .table", (all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML.slice(0, 40)),
      );
    await tab.open("run", {}, phone);
    assert.deepEqual(await overflow(), []);
    await tab.click(".card a");
    assert.deepEqual(await overflow(), []);
    const { x, y } = await tab.place(-0.45, 0.45);
    await page.touchscreen.tap(x, y);
    await tab.url("pin=0_7");
    await page.mouse.move(x + 100, y - 100);
    await tab.settle();
    assert.equal((await tab.readout())[1], "Rendered|NaN|50|50");
    await tab.click("h1 a");
    assert.ok(await page.$(".card"));
  });
}
