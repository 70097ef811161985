// A scene in three.js's terms, for both of its renderers.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { oncePerImage, skyToWorld } from "./images.js";

/** @import { Light, Scene, Shape } from "./scene.js" */

/** @param {Light} light */
export function plainLight(light) {
  const color = new THREE.Color(...light.color);
  switch (light.type) {
    case "directional":
      return aimedAlongZ(new THREE.DirectionalLight(color, light.intensity));
    case "point":
      return new THREE.PointLight(color, light.intensity, light.range ?? 0);
    case "spot": {
      const outer = THREE.MathUtils.degToRad(light.outer_degrees);
      const penumbra = 1 - light.inner_degrees / light.outer_degrees;
      return aimedAlongZ(new THREE.SpotLight(color, light.intensity, light.range ?? 0, outer, penumbra));
    }
    case "rect":
      return new THREE.RectAreaLight(color, light.intensity, light.width, light.height);
  }
  throw new Error(`three.js has no ${light.type} light; export with its budgets`);
}

/** @param {THREE.DirectionalLight | THREE.SpotLight} light */
export function aimedAlongZ(light) {
  light.position.set(0, 0, 0);
  light.target.position.set(0, 0, -1);
  return light.add(light.target);
}

/**
 * Fits a sun's shadow camera round the objects. The map's size and its bias stay as they are by default.
 * @param {THREE.DirectionalLight} sun
 * @param {Scene["bounds"]} bounds
 */
function fitShadow(sun, { min, max }) {
  const { center, radius } = new THREE.Box3().setFromArray([...min, ...max]).getBoundingSphere(new THREE.Sphere());
  sun.position.copy(center);
  sun.translateZ(radius + sun.shadow.camera.near);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius });
}

const skyOf = oncePerImage(({ width, height, rgba }) => {
  const halves = Uint16Array.from(rgba, THREE.DataUtils.toHalfFloat); // As its loaders give by default.
  const texture = new THREE.DataTexture(halves, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.minFilter = texture.magFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
});

/** @param {Shape} shape */
function unplacedMesh({ positions, normals, tangents, indices, material }) {
  const geometry = new THREE.BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));
  geometry.setAttribute("normal", new THREE.Float32BufferAttribute(normals, 3));
  if (tangents) geometry.setAttribute("tangent", new THREE.Float32BufferAttribute(tangents, 4));
  const physical = new THREE.MeshPhysicalMaterial({
    color: new THREE.Color(...material.base_color),
    metalness: material.metallic,
    roughness: material.roughness,
    specularIntensity: material.specular,
  });
  if ("ior" in material) {
    physical.setValues({
      ior: material.ior,
      emissive: new THREE.Color(...material.emissive),
      clearcoat: material.clearcoat,
      clearcoatRoughness: material.clearcoat_roughness,
      sheen: material.sheen_color.some(Boolean) ? 1 : 0,
      sheenColor: new THREE.Color(...material.sheen_color),
      sheenRoughness: material.sheen_roughness,
      anisotropy: material.anisotropy,
    });
  }
  return new THREE.Mesh(geometry, physical);
}

/**
 * No material is ever disposed of, so that its compiled program serves later scenes too.
 * @param {Scene} scene
 * @param {(light: Light) => THREE.Light | Promise<THREE.Light>} unplacedLight
 */
export async function worldOf(scene, unplacedLight = plainLight) {
  const world = new THREE.Scene();
  if (scene.gltf && new URLSearchParams(location.search).has("gltf")) {
    return world.add((await new GLTFLoader().loadAsync(`export/${scene.gltf}`)).scene);
  }
  for (const item of [...scene.lights, ...scene.objects]) {
    if ("type" in item && item.type === "environment") {
      world.environment = await skyOf(item);
      world.environmentIntensity = item.intensity;
      world.environmentRotation.setFromRotationMatrix(new THREE.Matrix4().fromArray(skyToWorld(item, "+X")));
      continue;
    }
    const node = "positions" in item ? unplacedMesh(item) : await unplacedLight(item);
    node.applyMatrix4(new THREE.Matrix4().fromArray(item.to_world));
    node.castShadow = node.receiveShadow = scene.shadows ?? false;
    if (scene.shadows && node instanceof THREE.DirectionalLight) fitShadow(node, scene.bounds);
    world.add(node);
  }
  return world;
}

/** @param {Scene} scene */
export function cameraOf({ width, height, camera: { position, target, up, near, far, ...lens } }) {
  const aspect = width / height;
  const top = (lens.orthographic_height ?? 0) / 2;
  const camera = top
    ? new THREE.OrthographicCamera(-top * aspect, top * aspect, top, -top, near, far)
    : new THREE.PerspectiveCamera(lens.vertical_fov_degrees, aspect, near, far);
  camera.position.set(...position);
  camera.up.set(...up);
  camera.lookAt(...target);
  return camera;
}
