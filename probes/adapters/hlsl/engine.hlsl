// The engine of ../glsl/engine.glsl, in HLSL.

Texture2D<float4> horizonTable;
SamplerState linearClamp;
cbuffer View { float exposure; };

float3 sunLight(float3 lux, float3 direction, float3 normal) { return exposure * lux * max(dot(normal, -direction), 0.0); }

float3 pointLight(float3 candela, float3 toLight, float range, float3 normal) {
  float distanceSquared = max(dot(toLight, toLight), 1e-30);
  float window = saturate(1.0 - pow(distanceSquared / (range * range), 2.0));
  return sunLight(candela * window * window / max(distanceSquared, 1e-4), -toLight * rsqrt(distanceSquared), normal);
}

float spotCone(float3 toLight, float3 axis, float cosInner, float cosOuter) {
  float cosine = -dot(axis, toLight) / max(length(toLight), 1e-15);
  return smoothstep(0.0, 1.0, (cosine - cosOuter) / max(cosInner - cosOuter, 1e-4));
}

// One edge's part of Lambert's formula for the vector irradiance of a polygon.
float3 edgeVector(float3 from, float3 edge) {
  float3 wedge = cross(from, edge);
  float sine = length(wedge);
  return sine > 0.0 ? wedge / sine * atan2(sine, dot(from, from + edge)) : 0.0;
}

// The rect shines toward cross(across, up). The horizon is handled after Hill and Heitz (2016).
float3 rectLight(float3 nits, float3 toCentre, float3 across, float3 up, float3 normal) {
  if (dot(toCentre, cross(across, up)) >= 0.0) return 0.0;
  float3 corner = toCentre - 0.5 * (across + up);
  float3 irradiance = 0.5 * (edgeVector(corner, up) + edgeVector(corner + up, across) +
                           edgeVector(corner + up + across, -up) + edgeVector(corner + across, -across));
  float strength = length(irradiance);
  float2 place = float2(0.5 + 0.5 * dot(irradiance, normal) / max(strength, 1e-30), strength / 3.14159265);
  uint2 texels;
  horizonTable.GetDimensions(texels.x, texels.y);
  float2 size = texels;
  return exposure * nits * strength * horizonTable.SampleLevel(linearClamp, (place * (size - 1.0) + 0.5) / size, 0.0).r;
}
