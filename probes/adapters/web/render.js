// Renders a folder from `luxprobe export` with a web engine, in headless Chromium.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const [engine, folder, flag] = process.argv.slice(2);
if (!folder || (flag && !(flag === "--gltf" && engine.startsWith("threejs")))) {
  console.error("usage: node render.js ENGINE DIR [--gltf]");
  console.error("ENGINE.js is the adapter, in this folder. With --gltf, three.js loads the scenes' glTF files.");
  process.exit(2);
}
const here = dirname(fileURLToPath(import.meta.url));
const secret = `/${randomUUID()}/`; // Other users of this machine can reach the port too.
const imports = {
  three: "./node_modules/three/build/three.module.js",
  "three/webgpu": "./node_modules/three/build/three.webgpu.js",
  "three/addons/": "./node_modules/three/examples/jsm/",
  playcanvas: "./node_modules/playcanvas/build/playcanvas.mjs",
};
const page = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="page.js"></script>`;
const nothingFromElsewhere = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

/**
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<[type: string, body: string | Buffer]>}
 */
async function answer(request) {
  const { pathname } = new URL(request.url ?? "", "http://localhost"); // This resolves any "..".
  if (!pathname.startsWith(secret)) throw new Error("not found");
  const path = pathname.slice(secret.length);
  if (path === "") return ["text/html", page];
  if (path === "done") {
    server.emit("done", await text(request));
  } else if (path === "log") {
    console.error(await text(request));
  } else if (request.method === "PUT" && path.startsWith("export/frames/")) {
    await writeFile(join(folder, path.slice("export/".length)), await buffer(request));
  } else if (path.startsWith("export/")) {
    return ["application/octet-stream", await readFile(join(folder, path.slice("export/".length)))];
  } else {
    return [extname(path) === ".wasm" ? "application/wasm" : "text/javascript", await readFile(join(here, path))];
  }
  return ["text/plain", ""];
}

const server = createServer((request, response) =>
  answer(request).then(
    ([type, body]) =>
      response.writeHead(200, { "content-type": type, "content-security-policy": nothingFromElsewhere }).end(body),
    (error) => response.writeHead(404).end(String(error)),
  ),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const profile = await mkdtemp(join(tmpdir(), "luxprobe-chromium-"));
const flags = `--headless --use-angle=swiftshader --enable-unsafe-swiftshader --enable-unsafe-webgpu --no-first-run
  --disable-gpu-watchdog --disable-quic --disable-background-networking --disable-component-update
  --disable-sync`.split(/\s+/);
flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", `--user-data-dir=${profile}`);
if (process.getuid?.() === 0) flags.push("--no-sandbox"); // The sandbox refuses root, as in a container.
const address = `http://127.0.0.1:${port}${secret}?${new URLSearchParams({ engine, ...(flag && { gltf: "" }) })}`;
const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, address], { stdio: "ignore" });
const closed = once(browser, "close");
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.emit("done", "interrupted"));

const [failure] = await Promise.race([once(server, "done"), closed.then(() => ["Chromium ended early"])]);
browser.kill();
await closed;
await rm(profile, { recursive: true, maxRetries: 10 });
if (failure) console.error(failure);
process.exit(failure ? 2 : 0);
