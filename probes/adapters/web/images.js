// The images that lights name, as plain numbers that any engine can take.
import { FloatType, Matrix4, Vector3 } from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";

/**
 * @import { Light } from "./scene.js"
 * @typedef {{width: number, height: number, rgba: Float32Array}} Image Bottom row first.
 */

/**
 * The light's image times its colour, which engines have no setting for.
 * @param {Light} light
 * @returns {Promise<Image>}
 */
async function read({ image, color }) {
  const white = { width: 128, height: 64, data: new Float32Array(4 * 128 * 64).fill(1) };
  const file = image && (await (await fetch(image)).arrayBuffer());
  const exr = file && new EXRLoader().setDataType(FloatType).parse(file);
  const { width, height, data } = /** @type {typeof white} */ (exr || white);
  return { width, height, rgba: Float32Array.from(data, (value, i) => value * (color[i % 4] ?? 1)) };
}

/**
 * Prefiltering takes seconds, so `prepare` is called once for each image.
 * @template T
 * @param {(image: Image) => T | Promise<T>} prepare
 * @returns {(light: Light) => Promise<T>}
 */
export function oncePerImage(prepare) {
  const prepared = new Map();
  return (light) => {
    const key = `${light.image} ${light.color}`;
    if (!prepared.has(key)) prepared.set(key, read(light).then(prepare));
    return prepared.get(key);
  };
}

/**
 * The rotation from an engine's own sky, with +Y up, to the light's.
 * @param {Light} light
 * @param {"+X" | "+Z" | "-Z"} middle Where the engine puts a map's middle column.
 */
export function skyToWorld({ forward, up }, middle) {
  const y = new Vector3(...up).normalize();
  const z = new Vector3(...forward).cross(y).normalize();
  const middleToX = new Matrix4().makeRotationY({ "+X": 0, "+Z": Math.PI / 2, "-Z": -Math.PI / 2 }[middle]);
  return new Matrix4().makeBasis(y.clone().cross(z), y, z).multiply(middleToX).toArray();
}

/**
 * The same RGBA with its rows in the other order.
 * @param {ArrayLike<number>} rgba
 * @param {number} width
 */
export function flipped(rgba, width) {
  const row = 4 * width;
  return Float32Array.from(rgba, (_, i) => rgba[rgba.length - row * (1 + Math.floor(i / row)) + (i % row)]);
}
