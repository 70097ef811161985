// three.js, with its WebGPURenderer.
import { RectAreaLightTexturesLib } from "three/addons/lights/RectAreaLightTexturesLib.js";
import * as THREE from "three/webgpu";
import { flipped } from "./images.js";
import { cameraOf, worldOf } from "./threejs-world.js";

const renderer = await new THREE.WebGPURenderer().init();
if (!("isWebGPUBackend" in renderer.backend)) throw new Error("this browser has no WebGPU");
renderer.shadowMap.enabled = true;
THREE.RectAreaLightNode.setLTC(RectAreaLightTexturesLib.init());

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const { width, height } = scene;
  const target = new THREE.RenderTarget(width, height, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.render(await worldOf(scene), cameraOf(scene));
  const topRowFirst = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  target.dispose();
  return flipped(topRowFirst, width);
}
