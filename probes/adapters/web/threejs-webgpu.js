// three.js, with its WebGPURenderer.
import { RectAreaLightTexturesLib } from "three/addons/lights/RectAreaLightTexturesLib.js";
import { IESLoader } from "three/addons/loaders/IESLoader.js";
import * as THREE from "three/webgpu";
import { flipped } from "./images.js";
import { aimedAlongZ, cameraOf, plainLight, worldOf } from "./threejs-world.js";

const renderer = await new THREE.WebGPURenderer().init();
if (!("isWebGPUBackend" in renderer.backend)) throw new Error("this browser has no WebGPU");
renderer.shadowMap.enabled = true;
THREE.RectAreaLightNode.setLTC(RectAreaLightTexturesLib.init());

/** @param {import("./scene.js").Light} light */
async function unplacedLight(light) {
  if (!light.profile) return plainLight(light);
  const spot = new THREE.IESSpotLight(new THREE.Color(...light.color), light.peak_candela, light.range ?? 0);
  spot.iesMap = await new IESLoader().loadAsync(light.profile);
  spot.shadow.camera.up.fromArray(light.to_world, 4).negate(); // This camera also sets where the horizontal angle is 0.
  return aimedAlongZ(spot);
}

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const { width, height } = scene;
  const target = new THREE.RenderTarget(width, height, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.render(await worldOf(scene, unplacedLight), cameraOf(scene));
  const topRowFirst = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  target.dispose();
  return flipped(topRowFirst, width);
}
