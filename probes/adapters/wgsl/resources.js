// What the example engine reads: its exposure.

/** @type {import("./answer.js").Resources} */
export default function resources(device) {
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, new Float32Array([1]));
  return { 1: [{ binding: 0, resource: { buffer } }] };
}
