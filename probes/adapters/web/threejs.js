// three.js, with its WebGLRenderer.
import * as THREE from "three";
import { RectAreaLightUniformsLib } from "three/addons/lights/RectAreaLightUniformsLib.js";
import { cameraOf, worldOf } from "./threejs-world.js";

const renderer = new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
RectAreaLightUniformsLib.init();

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const { width, height } = scene;
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.render(await worldOf(scene), cameraOf(scene));
  const rgba = new Float32Array(4 * width * height);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, rgba);
  target.dispose();
  return rgba;
}
