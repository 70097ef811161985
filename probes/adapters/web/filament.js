// Filament on WebGL 2. Its package has no material compiler, so meshes and materials come through its glTF loader.
import { loadScript } from "./script.js";

/** @import { Light, Scene } from "./scene.js" */

await loadScript("filament/filament.js");
const loaded = () => /** @type {typeof import("filament")} */ (Reflect.get(globalThis, "Filament"));
await new Promise((ready) => loaded().init([], () => ready(null)));
const Filament = loaded(); // init() replaces the global.

const canvas = document.createElement("canvas");
const engine = Filament.Engine.create(canvas);
const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
const [swapChain, renderer, view, world] = [
  engine.createSwapChain(),
  engine.createRenderer(),
  engine.createView(),
  engine.createScene(),
];
const camera = engine.createCamera(Filament.EntityManager.get().create());
const loader = engine.createAssetLoader();
renderer.setClearOptions({ clear: true });
camera.setExposureDirect(1);
view.setCamera(camera);
view.setScene(world);
view.setPostProcessingEnabled(false);

const noRange = 1e4; // A light must have one.
const radians = (/** @type {number} */ degrees) => (degrees * Math.PI) / 180;

/** @param {Light} light */
function builderOf(light) {
  const { DIRECTIONAL, POINT, SPOT } = Filament.LightManager$Type;
  const { Builder } = Filament.LightManager;
  // Points and spots are given in lumens, and a SPOT's do not depend on its cone.
  switch (light.type) {
    case "directional":
      return Builder(DIRECTIONAL).intensity(light.intensity).direction(light.direction);
    case "point":
      return Builder(POINT)
        .intensity(4 * Math.PI * light.intensity)
        .position(light.position);
    case "spot":
      return Builder(SPOT)
        .intensity(Math.PI * light.intensity)
        .position(light.position)
        .direction(light.direction)
        .spotLightCone(radians(light.inner_degrees), radians(light.outer_degrees));
  }
  throw new Error(`Filament has no ${light.type} light; export with its budgets`);
}

/** @param {Light} light @param {boolean} shadows */
function lightOf(light, shadows) {
  const entity = Filament.EntityManager.get().create();
  builderOf(light)
    .color(light.color)
    .falloff(light.range ?? noRange)
    .castShadows(shadows)
    .build(engine, entity);
  return entity;
}

/** @param {Scene} scene */
function aim({ width, height, camera: { position, target, up, near, far, ...lens } }) {
  const aspect = width / height;
  const top = (lens.orthographic_height ?? 0) / 2;
  if (top) camera.setProjection(Filament.Camera$Projection.ORTHO, -top * aspect, top * aspect, -top, top, near, far);
  else camera.setProjectionFov(lens.vertical_fov_degrees, aspect, near, far, Filament.Camera$Fov.VERTICAL);
  camera.lookAt(position, target, up);
  view.setViewport([0, 0, width, height]);
}

/** @param {Scene} scene */
function floatTarget({ width, height }) {
  const texture = (/** @type {import("filament").Texture$InternalFormat} */ format, /** @type {number} */ usage) =>
    Filament.Texture.Builder().width(width).height(height).format(format).usage(usage).build(engine);
  const [colorAttachment, depthAttachment, sampleable] = [1, 2, 16];
  const { COLOR, DEPTH } = Filament.RenderTarget$AttachmentPoint;
  return Filament.RenderTarget.Builder()
    .texture(COLOR, texture(Filament.Texture$InternalFormat.RGBA32F, colorAttachment | sampleable))
    .texture(DEPTH, texture(Filament.Texture$InternalFormat.DEPTH32F, depthAttachment))
    .build(engine);
}

// Its web build gives every material a highlight, even with a specular factor of 0. So diffuse light alone is drawn with
// a base colour so great that the highlight is lost in the rounding, and then scaled back.
const matteGain = 2 ** 40;

/** @param {import("filament").gltfio$FilamentAsset} asset */
function brighten(asset) {
  const renderables = engine.getRenderableManager();
  for (const entity of asset.getRenderableEntities()) {
    const instance = renderables.getMaterialInstanceAt(renderables.getInstance(entity), 0);
    instance.setFloat4Parameter("baseColorFactor", [matteGain, matteGain, matteGain, 1]);
  }
}

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const asset = loader.createAsset(new Uint8Array(await (await fetch(`export/${scene.gltf}`)).arrayBuffer()));
  await new Promise((done) =>
    asset.loadResources(
      () => done(null),
      () => {},
      null,
      1,
    ),
  );
  if (scene.lobe === "diffuse") brighten(asset);
  const lights = scene.lights.map((light) => lightOf(light, !!scene.shadows));
  world.addEntities([...asset.getRenderableEntities(), ...lights]);
  aim(scene);
  const target = floatTarget(scene);
  view.setRenderTarget(target);
  while (!renderer.beginFrame(swapChain)) await new Promise((later) => setTimeout(later));
  renderer.renderView(view);
  renderer.endFrame();
  engine.execute();

  // The bindings have no readPixels, but the target is still bound.
  const rgba = new Float32Array(4 * scene.width * scene.height);
  gl.readPixels(0, 0, scene.width, scene.height, gl.RGBA, gl.FLOAT, rgba);
  if (gl.getError() !== gl.NO_ERROR) throw new Error("the image could not be read");
  world.removeEntities([...asset.getRenderableEntities(), ...lights]);
  for (const light of lights) engine.destroyEntity(light);
  loader.destroyAsset(asset);
  Filament.clearAssetCache();
  return scene.lobe === "diffuse" ? rgba.map((value) => value / matteGain) : rgba;
}
