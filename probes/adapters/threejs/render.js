// Renders a folder from `luxprobe export` with three.js, in headless Chromium.
// usage: node render.js DIR [--gltf]    (--gltf loads the scenes with three.js's own glTF loader)
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const [folder, flag] = process.argv.slice(2);
if (!folder || (flag && flag !== "--gltf")) {
  console.error("usage: node render.js DIR [--gltf]");
  process.exit(2);
}
const here = dirname(fileURLToPath(import.meta.url));
const secret = `/${randomUUID()}/`; // Other users of this machine can reach the port too.
const page = `<script type="importmap">{"imports": {"three": "./node_modules/three/build/three.module.js",
  "three/addons/": "./node_modules/three/examples/jsm/"}}</script>
  <script type="module" src="page.js" onerror="fetch('done', {method: 'POST', body: 'run npm install first'})"></script>`;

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
  } else if (request.method === "PUT" && path.startsWith("export/frames/")) {
    await writeFile(join(folder, path.slice("export/".length)), await buffer(request));
  } else if (path.startsWith("export/")) {
    return ["application/octet-stream", await readFile(join(folder, path.slice("export/".length)))];
  } else {
    return ["text/javascript", await readFile(join(here, path))];
  }
  return ["text/plain", ""];
}

const server = createServer((request, response) =>
  answer(request).then(
    ([type, body]) => response.writeHead(200, { "content-type": type }).end(body),
    (error) => response.writeHead(404).end(String(error)),
  ),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const profile = await mkdtemp(join(tmpdir(), "luxprobe-chromium-"));
const flags = `--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic
  --disable-background-networking --disable-component-update --disable-sync`.split(/\s+/);
if (process.getuid?.() === 0) flags.push("--no-sandbox"); // The sandbox refuses root, as in a container.
const address = `http://127.0.0.1:${port}${secret}${flag ? "?gltf" : ""}`;
const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, `--user-data-dir=${profile}`, address], {
  stdio: "ignore",
});
const closed = once(browser, "close");

const [failure] = await Promise.race([once(server, "done"), closed.then(() => ["Chromium ended early"])]);
browser.kill();
await closed;
await rm(profile, { recursive: true, maxRetries: 10 });
if (failure) console.error(failure);
process.exit(failure ? 2 : 0);
