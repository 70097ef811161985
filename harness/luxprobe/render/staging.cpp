#include "luxprobe/render/staging.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/box.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/render/edits.h"
#include "luxprobe/render/framing.h"
#include "luxprobe/render/glowing_image.h"
#include "luxprobe/scene/casters.h"
#include "luxprobe/scene/light_image_file.h"

namespace lux {
namespace {

glm::ivec2 image_size(const std::optional<std::string>& text, double aspect) {
  constexpr double default_side = 1280;
  if (!text) return max(round(default_side * min(Vec2(aspect, 1 / aspect), 1.0)), 1.0);
  glm::ivec2 size(0);
  const char* end = text->data() + text->size();
  const char* stop = std::from_chars(text->data(), end, size.x).ptr;
  if (stop != end && (*stop == 'x' || *stop == 'X')) stop = std::from_chars(stop + 1, end, size.y).ptr;
  if (stop != end || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_image_side) {
    fail("--size {}: write a width and a height from 1 to {}, such as 1920x1080", printable(*text), max_image_side);
  }
  return size;
}

// Null for the automatic framing.
const gltf::NamedCamera* chosen_camera(std::span<const gltf::NamedCamera> cameras,
                                       const std::optional<std::string>& choice) {
  if (!choice) return cameras.empty() ? nullptr : &cameras.front();
  std::vector<std::string> names;
  for (const gltf::NamedCamera& camera : cameras) {
    if (camera.name == *choice) return &camera;
    names.push_back(camera.name);
  }
  for (const gltf::NamedCamera& camera : cameras) {
    if (std::to_string(camera.index) == *choice) return &camera;
  }
  if (*choice == "auto") return nullptr;
  fail("--camera {}: the scene has no such camera; it has {}, and 'auto' frames everything", printable(*choice),
       list_of_names(names));
}

Light environment_of(const StagingOptions& options) {
  const double angle = radians(options.environment_degrees);
  const Light light{.type = LightType::environment,
                    .image = LightFiles({}, read_light_image).image(options.environment.value().string()),
                    .forward = {std::cos(angle), 0, -std::sin(angle)}};
  validate(light);
  return light;
}

Object glowing_shape(const Light& light) {
  const auto [direction, right] = axes_of(light);
  const bool flat = is_flat(light.type);
  // A panel that lies on a wall must not flicker through it.
  const Vec3 lift = flat ? direction * (1e-3 * largest_extent(light)) : Vec3(0);
  Object shape{.mesh = emitter_shape(light.type)->mesh(light),
               .transform = placed_at(light.position + lift, direction, right),
               .material = {.shading = Shading::unlit, .base_color = light.color * white_intensity(light)},
               .back = flat && light.two_sided ? Back::lit : Back::hidden};
  if (is_textured(light)) show_image(light, shape);
  return shape;
}

// Floats are a centimetre apart at 100 km, where surveyed sites really lie. Light is the same wherever a scene is.
void bring_near_the_origin(Scene& scene) {
  constexpr double far_metres = 100;
  Box lights;
  for (const Light& light : scene.lights) {
    if (is_placed(light.type)) lights.add(light.position);
  }
  if (lights.low.x > lights.high.x) return;
  const Vec3 shift = far_metres * trunc(clamp(Vec3(0), lights.low, lights.high) / far_metres);
  scene.camera.position -= shift;
  scene.camera.target -= shift;
  for (Object& object : scene.objects) object.transform[3] -= glm::dvec4(shift, 0);
  for (Light& light : scene.lights) {
    light.position -= shift;
    // So that the reference is asked about the very light that the GPU is given.
    light.position = pack(light).position;
  }
}

// The first `count` objects are the file's own. The glowing shapes after them would hide their lights.
void add_shadows(StagedScene& staged, std::size_t count) {
  cast_shadows(std::span(staged.scene.objects).first(count), staged.scene.lights);
  std::vector<std::string> unshadowed;
  for (std::size_t i = 0; i < staged.scene.lights.size(); ++i) {
    const Light& light = staged.scene.lights[i];
    if (light.model == Model::wrap) fail("the wrap model follows no rays, so it casts no --shadows");
    if (!light.occluders) unshadowed.push_back(staged.light_names[i]);
  }
  if (!unshadowed.empty())
    staged.notes.push_back("Not shadowed, as it comes from all sides: " + list_of_names(unshadowed));
}

}  // namespace

StagedScene stage(gltf::Contents contents, const StagingOptions& options) {
  StagedScene staged{.scene = {.objects = std::move(contents.objects)}};
  Scene& scene = staged.scene;
  const std::size_t own_objects = scene.objects.size();
  for (const std::string& feature : contents.left_out) staged.notes.push_back("Not rendered: " + printable(feature));
  for (Object& object : scene.objects) object.material.multiple_scattering = options.multiple_scattering;
  if (options.environment) contents.lights.push_back({"environment", environment_of(options)});
  for (auto& [name, light] : contents.lights) {
    light.model = options.model;
    light.samples = options.samples;
  }
  for (std::string& note : apply_edits(contents.lights, options.edits)) staged.notes.push_back(std::move(note));
  for (const auto& [name, light] : contents.lights) {
    staged.light_names.push_back(name);
    scene.lights.push_back(light);
    if (options.emitters && emitting_area(light) > 0) scene.objects.push_back(glowing_shape(light));
  }

  const gltf::NamedCamera* camera = chosen_camera(contents.cameras, options.camera);
  const glm::ivec2 size = image_size(options.size, camera != nullptr && camera->aspect ? *camera->aspect : 16.0 / 9);
  if (scene.objects.empty()) staged.notes.emplace_back("The scene has no visible triangles");
  scene.camera = camera != nullptr ? camera->camera : framing(scene, size.x, size.y);
  scene.camera.width = size.x;
  scene.camera.height = size.y;
  staged.view = camera != nullptr ? fmt::format("camera '{}'", printable(camera->name)) : "automatic framing";

  if (options.headlight_lux) {
    staged.light_names.emplace_back("headlight");
    scene.lights.push_back({.type = LightType::directional,
                            .direction = scene.camera.target - scene.camera.position,
                            .intensity = *options.headlight_lux,
                            .model = options.model});
  }
  if (scene.lights.empty())
    staged.notes.emplace_back("The scene has no visible lights; --headlight 1000 or --environment adds one");
  bring_near_the_origin(scene);
  if (options.shadows) add_shadows(staged, own_objects);
  return staged;
}

void remove_other_lobes(StagedScene& staged) {
  bool removed = false;
  for (Object& object : staged.scene.objects) {
    Material& material = object.material;
    removed = removed || material.anisotropy > 0 || material.sheen_color != Rgb(0);
    material.anisotropy = 0;
    material.sheen_color = Rgb(0);
  }
  if (removed) staged.notes.emplace_back("Not rendered: sheen and anisotropy, which a user's shader does not have");
}

}  // namespace lux
