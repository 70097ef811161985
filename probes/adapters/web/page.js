// Runs in the browser: hands each exported scene to the adapter, and sends its image back.
import { encodeExr } from "./exr.js";

let doing = "loading the adapter (has `npm install` run?)";

/** @param {string} path @param {string} body */
const post = (path, body) => fetch(path, { method: "POST", body });

/** @param {unknown} error */
const fail = (error) => post("done", `${doing}: ${error}`);

/** @param {string} path */
async function exported(path) {
  const response = await fetch(`export/${path}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function renderAll() {
  /** @type {import("./scene.js").Render} */
  const render = (await import(`./${new URLSearchParams(location.search).get("engine")}.js`)).default;
  doing = "index.json";
  for (doing of (await exported(doing)).scenes) {
    /** @type {import("./scene.js").Scene} */
    const scene = await exported(doing);
    const base = new URL(`export/${doing}`, location.href);
    for (const light of scene.lights) {
      light.image &&= new URL(light.image, base).href;
      light.profile &&= new URL(light.profile, base).href;
    }
    const body = encodeExr(scene.width, scene.height, await render(scene));
    const response = await fetch(`export/${scene.image}`, { method: "PUT", body });
    if (!response.ok) throw new Error(await response.text());
  }
}

// An engine reports a shader that does not compile here, and then draws nothing.
console.warn = console.error = (...words) => post("log", `${doing}: ${words.join(" ")}`);
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));
await renderAll().then(() => post("done", ""), fail);
