#include "luxprobe/reference/sampled_shadow.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>

#include "luxprobe/model/derived.h"
#include "luxprobe/reference/brdf.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/conic.h"
#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/tint.h"
#include "luxprobe/reference/visibility.h"

namespace lux::reference {
namespace {

using EmbreeScene = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;

// Debian 12 has Embree 3, and Debian 13 has Embree 4.
#if RTC_VERSION_MAJOR >= 4
using RayContext = RTCRayQueryContext;
constexpr auto start_context = rtcInitRayQueryContext;
constexpr RTCSceneFlags takes_a_filter = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

void cast(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRay& ray) {
  RTCOccludedArguments arguments{RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER, RTC_FEATURE_FLAG_ALL, &context, filter};
  rtcOccluded1(scene, &ray, &arguments);
}
#else
using RayContext = RTCIntersectContext;
constexpr auto start_context = rtcInitIntersectContext;
constexpr RTCSceneFlags takes_a_filter = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void cast(RTCScene scene, RayContext& context, RTCFilterFunctionN filter, RTCRay& ray) {
  context.filter = filter;
  rtcOccluded1(scene, &context, &ray);
}
#endif

EmbreeScene embree_scene(const Occluders& occluders) {
  const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr), rtcReleaseDevice);
  EmbreeScene scene(rtcNewScene(device.get()), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | takes_a_filter);
  RTCGeometry mesh = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  const std::size_t count = occluders.triangles.size();
  auto* corners = static_cast<glm::vec3*>(
      rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * count));
  auto* indices = static_cast<unsigned*>(
      rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
  for (unsigned i = 0; corners != nullptr && indices != nullptr && i < 3 * count; ++i) {
    corners[i] = occluders.triangles[i / 3][i % 3];
    indices[i] = i;
  }
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene.get(), mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene.get());
  if (rtcGetDeviceError(device.get()) != RTC_ERROR_NONE) throw std::runtime_error("Embree cannot hold the occluders");
  return scene;
}

// Rays from one point to one source.
class ShadowRays : private RayContext {
 public:
  ShadowRays(const Source& source, const Vec3& point)
      : source_(source), point_(point), scene_(derived<embree_scene>(source.light.occluders).get()) {
    start_context(this);
  }

  bool reach_the_light(const Vec3& direction) {
    const glm::vec3 from(point_);
    const glm::vec3 along(direction);
    const float reach = source_.emitter ? static_cast<float>(std::abs(source_.emitter->ray_length(point_, direction)))
                                        : std::numeric_limits<float>::infinity();
    RTCRay ray{from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, reach, ~0U, 0, 0};
    cast(scene_, *this, weigh_hit, ray);
    return ray.tfar >= 0;
  }

 private:
  static void weigh_hit(const RTCFilterFunctionNArguments* hit) {
    if (!static_cast<ShadowRays*>(hit->context)->is_stopped_by(RTCHitN_primID(hit->hit, hit->N, 0))) hit->valid[0] = 0;
  }

  bool is_stopped_by(unsigned triangle) {
    if (triangle == underfoot_) return false;
    if (can_hide(source_.light.occluders->triangles[triangle], source_, point_)) return true;
    underfoot_ = triangle;
    return false;
  }

  const Source& source_;
  Vec3 point_;
  RTCScene scene_;
  unsigned underfoot_ = RTC_INVALID_GEOMETRY_ID;  // The last that could not hide. Most rays meet it as they set out.
};

struct Share {
  Rgb value{1, 1, 1};
  Rgb error{0, 0, 0};
};

// What a direction adds to a lobe, in proportion.
using Weight = std::function<Rgb(const Vec3&)>;

// Lattices at independent random shifts give estimates whose spread is an honest error (Cranley and Patterson 1976).
// A feature that slips between all the rays leaves no spread, so one ray's worth is added.
Share visible_share(const Outline& outline, const Response& response, const Weight& weight, ShadowRays& rays,
                    double aim) {
  constexpr std::size_t lattices = 16;
  constexpr std::size_t most_nodes = 4096;  // In each.
  const NodeScatter scatter = scatter_over(outline, response);
  RandomCases random(1);
  Share share;
  for (std::size_t count = 64;;) {
    std::array<Rgb, lattices> seen{};
    std::array<Rgb, lattices> all{};
    Rgb seen_sum(0);
    Rgb sum(std::numeric_limits<double>::min());
    for (std::size_t i = 0; i < lattices; ++i) {
      for (const Node& node : scatter(count, Vec2{random.uniform(), random.uniform()})) {
        const Rgb light = node.solid_angle * weight(node.direction);
        all[i] += light;
        if (rays.reach_the_light(node.direction)) seen[i] += light;
      }
      seen_sum += seen[i];
      sum += all[i];
    }
    share.value = seen_sum / sum;
    Rgb variance(0);
    for (std::size_t i = 0; i < lattices; ++i) {
      const Rgb residual = (seen[i] - share.value * all[i]) / sum;
      variance += residual * residual * (lattices / (lattices - 1.0));
    }
    share.error = 3.0 * sqrt(variance) + 1.0 / static_cast<double>(lattices * count);
    const double excess = brightest_channel(share.error) / aim;
    if (!(excess > 1) || count == most_nodes) return share;
    // Across an edge, a lattice's error falls as its count to the power of -3/4. Aiming past that spares a round.
    const double needed = 1.3 * static_cast<double>(count) * std::pow(excess, 4.0 / 3);
    count = static_cast<std::size_t>(std::min(needed, double{most_nodes}));
  }
}

}  // namespace

Estimate sampled_shadow(const Source& source, const Sight& sight, const Surface& surface, const Request& request,
                        const Estimate& open) {
  const bool medium = surface.lobe == Lobe::medium;
  const Outline outline = medium ? sight.outline : above_horizon(sight.outline, normalize(surface.normal));
  if (outline.empty()) return open;
  const std::vector<Conic> dark_part = conics_of(sight.dark_part, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  const auto arriving = [&](const Vec3& direction) {
    if (!dark_part.empty() && surround(dark_part, direction)) return Rgb(0);
    const double metres = source.emitter ? std::abs(source.emitter->ray_length(surface.position, direction)) : 0;
    return image_toward(source, surface.position, direction) * (medium ? std::exp(-surface.extinction * metres) : 1);
  };
  // Rays settle far more slowly than the cubature does. The default request gets the limit of is_settled.
  const double aim = std::max(1e-3, 30 * request.relative_error);
  ShadowRays rays(source, surface.position);
  Estimate estimate = open;

  if (open.value.diffuse != Rgb(0)) {
    Response response(surface, request.laws);
    const DiffuseLobe lobe(surface, response.view(), request.laws);
    response.replace_with(lobe);
    const auto weight = [&](const Vec3& direction) {
      const Vec3 local = response.basis().to_local(direction);
      return arriving(direction) * (lobe.plain + lobe.shaped * lobe.shape(local)) * local.z;
    };
    const Share share = visible_share(outline, response, weight, rays, aim);
    estimate.value.diffuse *= share.value;
    estimate.error.diffuse += share.error * open.value.diffuse;
  }
  if (open.value.specular != Rgb(0)) {
    const Response response(surface, request.laws);
    const double f90 = highlight_f90(surface, request.laws.f90);
    const auto weight = [&](const Vec3& direction) {
      return arriving(direction) * at_f0(response.at(response.basis().to_local(direction)), surface.f0, f90);
    };
    const Share share = visible_share(outline, response, weight, rays, aim);
    estimate.value.specular *= share.value;
    estimate.error.specular += share.error * open.value.specular;
  }
  return estimate;
}

}  // namespace lux::reference
