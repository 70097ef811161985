// A scene's JSON, as `luxprobe export` writes it. Matrices are 16 numbers, column by column.

export type Vec3 = [number, number, number];

/** A light has the keys of its type only. It shines along the -Z of `to_world`. */
export interface Light {
  type: string;
  to_world: number[];
  position: Vec3;
  direction: Vec3;
  color: Vec3;
  /** In candela, lux or nits. */
  intensity: number;
  range?: number;
  inner_degrees: number;
  outer_degrees: number;
  width: number;
  height: number;
  radius: number;
  two_sided: boolean;
  /** The URL of an IES file. `peak_candela` is the intensity times the file's greatest value. */
  profile?: string;
  peak_candela: number;
  /** The URL of an emitter's picture, or of an environment's map, with `up` at its top and `forward` in its middle. */
  image?: string;
  up: Vec3;
  forward: Vec3;
}

/** In the terms of glTF and its KHR_materials extensions. */
export interface Material {
  base_color: Vec3;
  metallic: number;
  roughness: number;
  specular: number;
}

export interface WholeMaterial extends Material {
  ior: number;
  emissive: Vec3;
  clearcoat: number;
  clearcoat_roughness: number;
  sheen_color: Vec3;
  sheen_roughness: number;
  anisotropy: number;
}

export interface Shape {
  to_world: number[];
  positions: number[];
  normals: number[];
  indices: number[];
  tangents?: number[];
  material: Material | WholeMaterial;
}

/** It has either a field of view or an orthographic height. */
export interface Camera {
  position: Vec3;
  target: Vec3;
  up: Vec3;
  near: number;
  far: number;
  vertical_fov_degrees: number;
  orthographic_height?: number;
}

export interface Scene {
  image: string;
  gltf?: string;
  width: number;
  height: number;
  /** With "diffuse" every material is white and matte, and with "specular" every one is a metal. */
  lobe: "diffuse" | "specular" | "all";
  camera: Camera;
  lights: Light[];
  objects: Shape[];
  /** Every object casts and receives them, and lies within `bounds`. */
  shadows?: boolean;
  bounds: { min: Vec3; max: Vec3 };
}

/** What an adapter exports as its default. It returns RGBA in nits, bottom row first. */
export type Render = (scene: Scene) => Promise<Float32Array>;
