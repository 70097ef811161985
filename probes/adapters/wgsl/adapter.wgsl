// Hands each of luxprobe's lights to the engine's own functions.

fn lux_shade(light: LuxLight, surface: LuxSurface) -> LuxLighting {
  var lux = light.intensity;
  var l = -light.direction;
  if light.kind != LUX_DIRECTIONAL {
    let to_light = light.position - surface.position;
    l = to_light / max(length(to_light), 1e-15);
    lux *= distanceFalloff(to_light, light.range);
  }
  if light.kind == LUX_SPOT {
    lux *= spotCone(-dot(l, light.direction), light.cos_inner, light.cos_outer);
  }
  let diffuse = lambert(lux, surface.normal, l);
  return LuxLighting(diffuse, diffuse * highlight(surface.normal, l, surface.view, surface.roughness, surface.f0));
}
