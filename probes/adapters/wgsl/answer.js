// Answers the cases of a folder from `luxprobe export` with a WGSL shader, under Dawn.
import { execFileSync } from "node:child_process";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { create, globals } from "webgpu";

const usage = "usage: node answer.js DIR FILE.wgsl... [--resources FILE.js]";

/**
 * The default export of --resources: what the shader reads, by group.
 * @typedef {Record<number, GPUBindGroupEntry[]>} Groups
 * @typedef {(device: GPUDevice) => Groups | Promise<Groups>} Resources
 */

const batchCases = 4096; // The width of a target; every device allows it.
const texelBytes = 16;
const casesBinding = 101;

Object.assign(globalThis, globals);
const gpu = create([]); // Dawn shuts down if this is collected.

async function openDevice() {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error("Dawn found no device; set VK_ICD_FILENAMES to SwiftShader's vk_swiftshader_icd.json");
  const wanted = /** @type {const} */ (["shader-f16", "float32-filterable"]);
  return adapter.requestDevice({ requiredFeatures: wanted.filter((name) => adapter.features.has(name)) });
}

/**
 * WGSL has no includes, so the files are joined. An error names the file and the line that it came from.
 * @param {GPUDevice} device
 * @param {(string | URL)[]} files
 */
async function compile(device, files) {
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8")));
  const sources = texts.map((text) => text.replace(/^\uFEFF/, "").split(/\r?\n/));
  const places = sources.flatMap((lines, i) => lines.map((_, line) => `${files[i]}:${line + 1}`));
  const module = device.createShaderModule({ code: sources.flat().join("\n") });
  const errors = (await module.getCompilationInfo()).messages.filter(({ type }) => type === "error");
  if (errors.length > 0) throw new Error(errors.map((each) => `${places[each.lineNum - 1]}: ${each.message}`).join("\n"));
  return device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module, entryPoint: "lux_vertex" },
    fragment: { module, entryPoint: "lux_fragment", targets: [{ format: "rgba32float" }, { format: "rgba32float" }] },
  });
}

/**
 * Returns the diffuse RGBA of each case, and then the specular.
 * @param {GPUDevice} device
 * @param {GPURenderPipeline} pipeline
 * @param {Groups} groups
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} count
 */
async function shade(device, pipeline, groups, packed, count) {
  const cases = device.createBuffer({ size: packed.length, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(cases, 0, packed);
  const drawnAndRead = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const targets = [0, 1].map(() => device.createTexture({ size: [count], format: "rgba32float", usage: drawnAndRead }));
  const size = 2 * count * texelBytes;
  const results = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });

  const commands = device.createCommandEncoder();
  const pass = commands.beginRenderPass({
    colorAttachments: targets.map((target) => ({ view: target.createView(), loadOp: "clear", storeOp: "store" })),
  });
  pass.setPipeline(pipeline);
  const all = { ...groups, 0: [...(groups[0] ?? []), { binding: casesBinding, resource: { buffer: cases } }] };
  for (const [group, entries] of Object.entries(all)) {
    pass.setBindGroup(+group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(+group), entries }));
  }
  pass.draw(3);
  pass.end();
  targets.forEach((texture, i) =>
    commands.copyTextureToBuffer({ texture }, { buffer: results, offset: i * count * texelBytes }, [count]),
  );
  device.queue.submit([commands.finish()]);
  await results.mapAsync(GPUMapMode.READ);
  const values = new Float32Array(results.getMappedRange().slice(0));
  for (const each of [cases, results, ...targets]) each.destroy();
  return values;
}

async function main() {
  const { values, positionals } = parseArgs({ options: { resources: { type: "string" } }, allowPositionals: true });
  const [folder, ...files] = positionals;
  if (files.length === 0) throw new Error(usage);
  const resultsFile = join(folder, "results.jsonl");
  await rm(resultsFile, { force: true }); // If this run fails, no earlier answers may stand for it.

  const text = await readFile(join(folder, "cases.jsonl"), "utf8");
  const ids = text.split("\n").flatMap((line) => (line.trim() ? [String(JSON.parse(line).id)] : []));
  const packed = execFileSync(process.env.LUXPROBE ?? "luxprobe", ["pack"], { input: text, maxBuffer: Infinity });
  const caseBytes = packed.length / ids.length;

  const device = await openDevice();
  device.pushErrorScope("validation");
  const pipeline = await compile(device, [...files, new URL("luxprobe.wgsl", import.meta.url)]);
  /** @type {Resources} */
  const resources = values.resources ? (await import(pathToFileURL(values.resources).href)).default : () => ({});
  const groups = await resources(device);

  const lines = [];
  for (let first = 0; first < ids.length; first += batchCases) {
    const count = Math.min(batchCases, ids.length - first);
    const batch = new Uint8Array(packed.subarray(first * caseBytes, (first + count) * caseBytes));
    const texels = await shade(device, pipeline, groups, batch, count);
    // A pixel that the shader discards keeps an alpha of 0. JSON writes its NaNs as null, as `luxprobe eval` does.
    const rgb = (/** @type {number} */ i) => [0, 1, 2].map((c) => (texels[4 * i + 3] === 1 ? texels[4 * i + c] : NaN));
    for (let i = 0; i < count; ++i) {
      lines.push(`${JSON.stringify({ id: ids[first + i], diffuse: rgb(i), specular: rgb(count + i) })}\n`);
    }
  }
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await writeFile(resultsFile, lines);
}

// Dawn keeps Node alive, so the exit is explicit.
await main().catch((error) => {
  console.error(error.message);
  process.exit(2);
});
process.exit(0);
