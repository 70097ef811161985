// The diffuse lighting of a small engine, which knows nothing of luxprobe. Like many, it leaves out Lambert's 1/pi,
// softens its cones with smoothstep, and does not clip a rect at the horizon but looks up what a sphere would lose.

uniform sampler2D horizonTable;
uniform float exposure;

vec3 sunLight(vec3 lux, vec3 direction, vec3 normal) { return exposure * lux * max(dot(normal, -direction), 0.0); }

vec3 pointLight(vec3 candela, vec3 toLight, float range, vec3 normal) {
  float distanceSquared = max(dot(toLight, toLight), 1e-30);
  float window = clamp(1.0 - pow(distanceSquared / (range * range), 2.0), 0.0, 1.0);
  return sunLight(candela * window * window / max(distanceSquared, 1e-4), -toLight * inversesqrt(distanceSquared),
                  normal);
}

float spotCone(vec3 toLight, vec3 axis, float cosInner, float cosOuter) {
  float cosine = -dot(axis, toLight) / max(length(toLight), 1e-15);
  return smoothstep(0.0, 1.0, (cosine - cosOuter) / max(cosInner - cosOuter, 1e-4));
}

// One edge's part of Lambert's formula for the vector irradiance of a polygon.
vec3 edgeVector(vec3 from, vec3 edge) {
  vec3 wedge = cross(from, edge);
  float sine = length(wedge);
  return sine > 0.0 ? wedge / sine * atan(sine, dot(from, from + edge)) : vec3(0.0);
}

// The rect shines toward cross(across, up). The horizon is handled after Hill and Heitz (2016).
vec3 rectLight(vec3 nits, vec3 toCentre, vec3 across, vec3 up, vec3 normal) {
  if (dot(toCentre, cross(across, up)) >= 0.0) return vec3(0.0);
  vec3 corner = toCentre - 0.5 * (across + up);
  vec3 irradiance = 0.5 * (edgeVector(corner, up) + edgeVector(corner + up, across) +
                           edgeVector(corner + up + across, -up) + edgeVector(corner + across, -across));
  float strength = length(irradiance);
  vec2 place = vec2(0.5 + 0.5 * dot(irradiance, normal) / max(strength, 1e-30), strength / 3.14159265);
  vec2 size = vec2(textureSize(horizonTable, 0));
  return exposure * nits * strength * textureLod(horizonTable, (place * (size - 1.0) + 0.5) / size, 0.0).r;
}
