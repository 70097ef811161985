// The punctual lights of a small WebGPU engine, which knows nothing of luxprobe.

const PI = 3.14159265;

struct Frame {
  exposure: f32,
}
@group(1) @binding(0) var<uniform> frame: Frame;

fn distanceFalloff(toLight: vec3f, range: f32) -> f32 {
  let distanceSquared = dot(toLight, toLight);
  let reach = distanceSquared / (range * range);
  let window = saturate(1 - reach * reach);
  return window * window / max(distanceSquared, 1e-4);
}

fn spotCone(cosine: f32, cosInner: f32, cosOuter: f32) -> f32 {
  let ramp = saturate((cosine - cosOuter) / max(cosInner - cosOuter, 1e-4));
  return ramp * ramp;
}

// The luminance of a white matte surface.
fn lambert(lux: vec3f, n: vec3f, l: vec3f) -> vec3f {
  return frame.exposure * lux * saturate(dot(n, l)) / PI;
}

// GGX with height-correlated masking (Heitz 2014), as a multiple of that.
fn highlight(n: vec3f, l: vec3f, v: vec3f, roughness: f32, f0: vec3f) -> vec3f {
  let h = (l + v) / max(length(l + v), 1e-15);
  let cosLight = saturate(dot(n, l));
  let cosView = max(dot(n, v), 1e-4);
  let alpha = pow(clamp(roughness, 0.045, 1), 2);
  let alpha2 = alpha * alpha;
  let sine = cross(n, h);
  let spread = max(dot(sine, sine) + alpha2 * dot(n, h) * dot(n, h), alpha2);
  let masking = cosLight * sqrt(mix(alpha2, 1, cosView * cosView)) + cosView * sqrt(mix(alpha2, 1, cosLight * cosLight));
  let grazing = saturate(1 - dot(v, h));
  let fresnel = f0 + (1 - f0) * grazing * grazing * grazing * grazing * grazing;
  return fresnel * 0.5 * alpha2 / (spread * spread * masking);
}
