// Babylon.js on WebGL 2, with PBRMaterial and the lights set up as its glTF loader does.
/// <reference types="babylonjs" />
import { encodeExr } from "./exr.js";
import { oncePerImage, skyToWorld } from "./images.js";
import { ltcTables } from "./ltc.js";
import { loadScript } from "./script.js";

/** @import { Light, Scene, Shape } from "./scene.js" */

await loadScript("babylonjs/babylon.js");
const { Color3, Matrix, Tools, Vector3 } = BABYLON;

// Babylon asks its CDN for the LTC tables, as half floats with their texels interleaved.
const ltc = Uint16Array.from({ length: 8 * 64 * 64 }, (_, i) =>
  BABYLON.ToHalfFloat(ltcTables[(i >> 2) & 1][4 * (i >> 3) + (i & 3)]),
);
const ltcUrl = URL.createObjectURL(new Blob([ltc]));
Tools.PreprocessUrl = (/** @type {string} */ url) => (url.endsWith("/areaLightsLTC.bin") ? ltcUrl : url);

const engine = new BABYLON.Engine(document.createElement("canvas"));
engine.getCaps().parallelShaderCompile = undefined; // Else each program is polled for on a timer.
BABYLON.Effect.PersistentMode = true; // Programs serve later scenes too.
const world = new BABYLON.Scene(engine);
world.useRightHandedSystem = true;
world.clearColor.set(0, 0, 0, 1);
world.imageProcessingConfiguration.applyByPostProcess = true; // Materials then write linear light,
world.imageProcessingConfiguration.skipFinalColorClamp = true; // which would stop at 30.

/** @param {Light} light */
function unplacedLight(light) {
  const [origin, forward] = [Vector3.Zero(), new Vector3(0, 0, -1)];
  if (light.profile) {
    const spot = new BABYLON.SpotLight("", origin, forward, Math.PI, 1, world);
    spot.iesProfileTexture = new BABYLON.Texture(light.profile, world);
    return spot;
  }
  switch (light.type) {
    case "directional":
      return new BABYLON.DirectionalLight("", forward, world);
    case "point":
      return new BABYLON.PointLight("", origin, world);
    case "spot": {
      const spot = new BABYLON.SpotLight("", origin, forward, Tools.ToRadians(2 * light.outer_degrees), 1, world);
      spot.innerAngle = Tools.ToRadians(2 * light.inner_degrees);
      return spot;
    }
    case "rect":
      return new BABYLON.RectAreaLight("", origin, light.width, light.height, world);
  }
  throw new Error(`Babylon.js has no ${light.type} light; export with its budgets`);
}

// The picture is kept in 8 bits, so its peak goes into the intensity.
const pictureOf = oncePerImage(async ({ width, height, rgba }) => {
  const peak = rgba.reduce((most, value, i) => (i % 4 < 3 ? Math.max(most, value) : most), 0);
  const bytes = Uint8ClampedArray.from(rgba, (value) => (255 * value) / peak);
  const plain = BABYLON.RawTexture.CreateRGBATexture(new Uint8Array(bytes), width, height, world, false, true);
  return { peak, texture: await new BABYLON.AreaLightTextureTools(engine).processAsync(plain) };
});

/** @param {Light} light */
async function lightOf(light) {
  const made = unplacedLight(light);
  made.falloffType = BABYLON.Light.FALLOFF_GLTF;
  made.diffuse = made.specular = new Color3(...light.color);
  made.intensity = light.profile ? light.peak_candela : light.intensity;
  made.range = light.range ?? Number.MAX_VALUE;
  if (light.image && made instanceof BABYLON.RectAreaLight) {
    const { peak, texture } = await pictureOf({ ...light, color: [1, 1, 1] });
    made.emissionTexture = texture;
    made.intensity *= peak;
  }
  return made;
}

const skyOf = oncePerImage(({ width, height, rgba }) => {
  const url = URL.createObjectURL(encodeExr(width, height, rgba));
  const [size, noMipmap, harmonics, gamma, prefilter] = [128, false, true, false, true];
  return new BABYLON.EXRCubeTexture(url, world, size, noMipmap, harmonics, gamma, prefilter);
});

/** @param {Light | undefined} light */
async function setSky(light) {
  const sky = (world.environmentTexture = light ? await skyOf(light) : null);
  if (!light) return;
  world.environmentIntensity = light.intensity;
  sky?.setReflectionTextureMatrix(Matrix.FromArray(skyToWorld(light, "-Z")).transpose());
}

/**
 * The map is of the size in its docs, and all else is as it is by default.
 * @param {BABYLON.ShadowLight} light
 * @param {Scene["bounds"]} bounds
 */
function castShadows(light, { min, max }) {
  // A sun's shadows start at its position, which is here in its parent's space.
  if (light instanceof BABYLON.DirectionalLight) light.position.set(0, 0, Math.hypot(...min, ...max) + 1);
  const generator = new BABYLON.ShadowGenerator(1024, light);
  for (const mesh of world.meshes) {
    generator.addShadowCaster(mesh);
    mesh.receiveShadows = true;
  }
}

/** @param {Shape} shape @param {number} lightCount */
function meshOf({ positions, normals, tangents, indices, material }, lightCount) {
  const mesh = new BABYLON.Mesh("", world);
  Object.assign(new BABYLON.VertexData(), { positions, normals, tangents, indices }).applyToMesh(mesh);
  mesh.sideOrientation = BABYLON.Material.CounterClockWiseSideOrientation;
  const pbr = (mesh.material = new BABYLON.PBRMaterial("", world));
  pbr.maxSimultaneousLights = Math.max(lightCount, pbr.maxSimultaneousLights);
  pbr.albedoColor = new Color3(...material.base_color);
  pbr.metallic = material.metallic;
  pbr.roughness = material.roughness;
  pbr.metallicF0Factor = material.specular;
  if ("ior" in material) {
    pbr.indexOfRefraction = material.ior;
    pbr.emissiveColor = new Color3(...material.emissive);
    const { clearcoat, clearcoat_roughness, sheen_color, sheen_roughness, anisotropy } = material;
    const coat = { intensity: clearcoat, roughness: clearcoat_roughness, remapF0OnInterfaceChange: false };
    const sheen = { color: new Color3(...sheen_color), roughness: sheen_roughness, albedoScaling: true };
    Object.assign(pbr.clearCoat, { isEnabled: clearcoat > 0, ...coat });
    Object.assign(pbr.sheen, { isEnabled: sheen_color.some(Boolean), ...sheen });
    Object.assign(pbr.anisotropy, { isEnabled: anisotropy > 0, intensity: anisotropy });
  }
  return mesh;
}

/** @param {Scene} scene */
function cameraOf({ width, height, camera: { position, target, up, near, far, ...lens } }) {
  const camera = new BABYLON.TargetCamera("", new Vector3(...position), world);
  camera.upVector = new Vector3(...up);
  camera.setTarget(new Vector3(...target));
  [camera.minZ, camera.maxZ] = [near, Math.max(far, camera.maxZ)];
  if (lens.orthographic_height) {
    const [right, top] = [(lens.orthographic_height * width) / height / 2, lens.orthographic_height / 2];
    camera.mode = BABYLON.Camera.ORTHOGRAPHIC_CAMERA;
    [camera.orthoLeft, camera.orthoRight, camera.orthoBottom, camera.orthoTop] = [-right, right, -top, top];
  } else {
    camera.fov = Tools.ToRadians(lens.vertical_fov_degrees);
  }
  return camera;
}

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const { width, height } = scene;
  await setSky(scene.lights.find(({ type }) => type === "environment"));
  const nodes = [];
  for (const item of [...scene.lights.filter(({ type }) => type !== "environment"), ...scene.objects]) {
    const node = new BABYLON.TransformNode("", world);
    node.setPreTransformMatrix(Matrix.FromArray(item.to_world));
    ("positions" in item ? meshOf(item, scene.lights.length) : await lightOf(item)).parent = node;
    nodes.push(node);
  }
  for (const light of world.lights)
    if (scene.shadows && light instanceof BABYLON.ShadowLight) castShadows(light, scene.bounds);
  engine.setSize(width, height);
  const camera = (world.activeCamera = cameraOf(scene));
  const type = BABYLON.Constants.TEXTURETYPE_FLOAT;
  const target = (camera.outputRenderTarget = new BABYLON.RenderTargetTexture("", { width, height }, world, { type }));
  // isReady() misses that the first rect is still waiting for its tables.
  while (!world.isReady() || !world.lights.every((light) => light._isReady())) await Tools.DelayAsync(1);
  world.render();
  const rgba = /** @type {Float32Array} */ (await target.readPixels());
  for (const node of nodes) node.dispose(false, true);
  for (const each of [camera, target]) each.dispose();
  return rgba;
}
