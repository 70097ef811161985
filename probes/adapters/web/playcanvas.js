// PlayCanvas on WebGL 2, with StandardMaterial's GGX and its default clustered lighting.
import * as pc from "playcanvas";
import { flipped, oncePerImage, skyToWorld } from "./images.js";
import { ltcTables } from "./ltc.js";

/** @import { Light, Scene, Shape, Vec3 } from "./scene.js" */

const app = new pc.Application(document.createElement("canvas"));
const device = app.graphicsDevice;
app.scene.lighting.areaLightsEnabled = true;
app.setAreaLightLuts(ltcTables[0], ltcTables[1]);

/** @type {Record<string, number>} */
const shapes = { rect: pc.LIGHTSHAPE_RECT, disk: pc.LIGHTSHAPE_DISK, sphere: pc.LIGHTSHAPE_SPHERE };
const noRange = 9999; // What its glTF loader gives such a light.

/** Its colours are gamma-encoded. @param {Vec3} linear */
const colorOf = (linear) => new pc.Color(linear).gamma();

/** @param {number[]} toWorld */
function placed(toWorld) {
  const [entity, matrix] = [new pc.Entity(), new pc.Mat4().set(toWorld)];
  entity.setLocalPosition(matrix.getTranslation());
  entity.setLocalRotation(new pc.Quat().setFromMat4(matrix));
  entity.setLocalScale(matrix.getScale());
  return entity;
}

/** @param {Light} light */
function kindOf({ type, two_sided, inner_degrees, outer_degrees }) {
  if (type === "directional") return { type };
  if (type === "spot") return { type, innerConeAngle: inner_degrees, outerConeAngle: outer_degrees };
  if (type === "point" || type === "sphere" || two_sided) return { type: "omni" };
  if (type in shapes) return { type: "spot", innerConeAngle: 89.9, outerConeAngle: 90 }; // The cone makes it one-sided.
  throw new Error(`PlayCanvas has no ${type} light; export with its budgets`);
}

/** @param {Light} light @param {boolean} castShadows */
function lightOf(light, castShadows) {
  const entity = placed(light.to_world);
  entity.rotateLocal(90, 0, 0); // It shines along -Y.
  if (light.type === "rect") entity.setLocalScale(light.width, 1, light.height);
  else if (light.type in shapes) entity.setLocalScale(2 * light.radius, 2 * light.radius, 2 * light.radius);
  entity.addComponent("light", {
    ...kindOf(light),
    shape: shapes[light.type] ?? pc.LIGHTSHAPE_PUNCTUAL,
    color: colorOf(light.color),
    intensity: light.intensity,
    range: light.range ?? noRange,
    falloffMode: pc.LIGHTFALLOFF_INVERSESQUARED,
    castShadows,
  });
  return entity;
}

const atlasOf = oncePerImage(({ width, height, rgba }) => {
  const levels = [flipped(rgba, width)];
  const [projection, addressV] = [pc.TEXTUREPROJECTION_EQUIRECT, pc.ADDRESS_CLAMP_TO_EDGE];
  const map = new pc.Texture(device, { width, height, format: pc.PIXELFORMAT_RGBA32F, projection, addressV, levels });
  return pc.EnvLighting.generateAtlas(pc.EnvLighting.generateLightingSource(map));
});

/** @param {Light | undefined} light */
async function setSky(light) {
  app.scene.envAtlas = light ? await atlasOf(light) : null;
  if (!light) return;
  app.scene.skyboxIntensity = light.intensity;
  app.scene.skyboxRotation = new pc.Quat().setFromMat4(new pc.Mat4().set(skyToWorld(light, "+Z"))).invert();
}

/** @param {Shape} shape */
function meshOf({ to_world, positions, normals, tangents, indices, material }) {
  const mesh = pc.Mesh.fromGeometry(
    device,
    Object.assign(new pc.Geometry(), { positions, normals, tangents, indices }),
  );
  const standard = new pc.StandardMaterial();
  standard.useMetalness = standard.useMetalnessSpecularColor = standard.enableGGXSpecular = true;
  standard.diffuse = colorOf(material.base_color);
  standard.metalness = material.metallic;
  standard.gloss = 1 - material.roughness;
  standard.specular = pc.Color.WHITE;
  standard.specularityFactor = material.specular;
  if ("ior" in material) {
    standard.refractionIndex = 1 / material.ior;
    standard.emissive = colorOf(material.emissive);
    standard.clearCoat = material.clearcoat / 4; // As in its glTF loader.
    standard.clearCoatGloss = 1 - material.clearcoat_roughness;
    standard.useSheen = material.sheen_color.some(Boolean);
    standard.sheen = colorOf(material.sheen_color);
    standard.sheenGloss = 1 - material.sheen_roughness;
    standard.anisotropyIntensity = material.anisotropy;
  }
  standard.update();
  const entity = placed(to_world);
  entity.addComponent("render", { meshInstances: [new pc.MeshInstance(mesh, standard)] });
  return entity;
}

/** @param {Scene["camera"]} camera @param {pc.RenderTarget} renderTarget */
function cameraOf({ position, target, up, near, far, ...lens }, renderTarget) {
  const entity = new pc.Entity();
  entity.setPosition(...position);
  entity.lookAt(new pc.Vec3(target), new pc.Vec3(up));
  entity.addComponent("camera", {
    ...(lens.orthographic_height
      ? { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: lens.orthographic_height / 2 }
      : { fov: lens.vertical_fov_degrees }),
    nearClip: near,
    farClip: far,
    clearColor: pc.Color.BLACK,
    toneMapping: pc.TONEMAP_NONE,
    gammaCorrection: pc.GAMMA_NONE,
    layers: [pc.LAYERID_WORLD], // Not the skybox.
    renderTarget,
  });
  return entity;
}

/**
 * Its lights have no unit, and are kept in half floats. A scene whose lights are far from 1 is exposed to suit that.
 * @param {Light[]} lights
 */
function exposureFor(lights) {
  const intensities = lights.map(({ intensity }) => intensity).filter(Boolean);
  const [dimmest, brightest] = [Math.min(...intensities, 1e30), Math.max(...intensities, 1e-30)];
  return brightest < 0.25 ? 16 / brightest : dimmest > 1e4 ? 16 / dimmest : 1;
}

/** @type {import("./scene.js").Render} */
export default async function render(scene) {
  const { width, height } = scene;
  const colorBuffer = new pc.Texture(device, { width, height, format: pc.PIXELFORMAT_RGBA32F, mipmaps: false });
  const renderTarget = new pc.RenderTarget({ colorBuffer, depth: true });
  const exposure = scene.lobe === "all" ? 1 : exposureFor(scene.lights); // A whole material may glow.
  const exposed = scene.lights.map((light) => ({ ...light, intensity: light.intensity * exposure }));
  await setSky(exposed.find(({ type }) => type === "environment"));
  const lights = exposed.filter(({ type }) => type !== "environment").map((light) => lightOf(light, !!scene.shadows));
  const entities = [cameraOf(scene.camera, renderTarget), ...lights, ...scene.objects.map(meshOf)];
  for (const entity of entities) app.root.addChild(entity);
  app.render();
  const rgba = await colorBuffer.read(0, 0, width, height, { renderTarget, immediate: true });
  for (const each of [...entities, renderTarget, colorBuffer]) each.destroy();
  return /** @type {Float32Array} */ (rgba).map((value) => value / exposure);
}
