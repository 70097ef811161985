// Runs in the browser: renders each exported scene with three.js, and sends the image back as EXR.
import * as THREE from "three";
import { EXRExporter } from "three/addons/exporters/EXRExporter.js";
import { RectAreaLightUniformsLib } from "three/addons/lights/RectAreaLightUniformsLib.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * @typedef {{type: string, to_world: number[], color: number[], intensity: number, range?: number, width: number,
 *            height: number, inner_degrees: number, outer_degrees: number}} Light
 * @typedef {{to_world: number[], positions: number[], normals: number[], indices: number[],
 *            material: {base_color: number[], metallic: number, roughness: number, specular: number}}} Shape
 * @typedef {{image: string, gltf?: string, width: number, height: number, lights: Light[], objects: Shape[],
 *            camera: {view: number[], projection: number[]}}} Scene
 */

/** @param {Light} light */
function unplacedLight(light) {
  const color = new THREE.Color().fromArray(light.color);
  if (light.type === "rect") return new THREE.RectAreaLight(color, light.intensity, light.width, light.height);
  if (light.type === "point") return new THREE.PointLight(color, light.intensity, light.range ?? 0);
  if (light.type !== "spot") throw new Error(`no ${light.type} lights here; export with this folder's budgets.toml`);
  const outer = THREE.MathUtils.degToRad(light.outer_degrees);
  const penumbra = 1 - light.inner_degrees / light.outer_degrees;
  const spot = new THREE.SpotLight(color, light.intensity, light.range ?? 0, outer, penumbra);
  spot.position.set(0, 0, 0);
  spot.target.position.set(0, 0, -1);
  return spot.add(spot.target);
}

/** @param {Shape} shape */
function unplacedMesh({ positions, normals, indices, material }) {
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));
  geometry.setAttribute("normal", new THREE.Float32BufferAttribute(normals, 3));
  const color = new THREE.Color().fromArray(material.base_color);
  const { metallic: metalness, roughness, specular: specularIntensity } = material;
  return new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial({ color, metalness, roughness, specularIntensity }));
}

/** @param {Scene} scene */
function fromJson(scene) {
  const world = new THREE.Scene();
  for (const item of [...scene.lights, ...scene.objects]) {
    const node = "positions" in item ? unplacedMesh(item) : unplacedLight(item);
    node.applyMatrix4(new THREE.Matrix4().fromArray(item.to_world));
    world.add(node);
  }
  return world;
}

/** @param {Scene["camera"]} description */
function cameraOf({ view, projection }) {
  // The matrix alone sets the projection. An OrthographicCamera would also make the view equal a wall's normal, where
  // three.js's rect lights divide by zero and go dark. Diffuse light does not depend on the view.
  const camera = new THREE.PerspectiveCamera();
  camera.applyMatrix4(new THREE.Matrix4().fromArray(view).invert());
  camera.projectionMatrix.fromArray(projection);
  return camera;
}

/** @param {string} path */
const exported = async (path) => (await fetch(`export/${path}`)).json();

async function renderAll() {
  const useGltf = new URLSearchParams(location.search).has("gltf");
  const renderer = new THREE.WebGLRenderer();
  RectAreaLightUniformsLib.init();
  for (const path of (await exported("index.json")).scenes) {
    /** @type {Scene} */
    const scene = await exported(path);
    const world =
      useGltf && scene.gltf ? (await new GLTFLoader().loadAsync(`export/${scene.gltf}`)).scene : fromJson(scene);
    const target = new THREE.WebGLRenderTarget(scene.width, scene.height, { type: THREE.FloatType });
    renderer.setRenderTarget(target);
    renderer.render(world, cameraOf(scene.camera));
    const exr = await new EXRExporter().parse(renderer, target, { type: THREE.FloatType });
    await fetch(`export/${scene.image}`, { method: "PUT", body: new Blob([new Uint8Array(exr)]) });
    target.dispose();
  }
}

const failure = await renderAll().then(() => "", String);
await fetch("done", { method: "POST", body: failure });
