// One function lights everything, so how a surface was found must not matter. The same ball is rasterised from a mesh,
// ray-marched as a distance field, and shaded again by a compute shader.
#include "luxprobe/probe/core_frames.h"

namespace lux {
namespace {

constexpr double radius = 0.8;

// The mesh lies up to 0.24% of the radius inside the ball, which turns the normal that a ray finds by 0.004 rad where
// the view is 60 degrees from it. A driver may move a vertex 1/16 pixel, which adds 0.004 more.
constexpr double cos_clear_of_silhouette = 0.5;
constexpr double normal_error = 0.008;

void check_output(Probe& probe, const Scene& scene, Output output) {
  const Frame& marched = render_marched_ball(probe, "marched", scene, radius, output);
  const Frame& mesh = probe.render("rasterised", scene, output);
  if (output == Output::diffuse) {
    probe.expect_match("marched, against the true ball", marched, tolerance::exact_diffuse);
  } else {
    probe.expect_summed_match("marched, against the true ball", marched, tolerance::fitted_specular);
  }

  Values of_field;
  Values of_mesh;
  for (const std::size_t pixel : mesh.covered()) {
    if (glm::dot(mesh.surfaces[pixel].normal, mesh.surfaces[pixel].view) < cos_clear_of_silhouette) continue;
    of_field.push_back(marched.rendered[pixel]);
    of_mesh.push_back(mesh.rendered[pixel]);
  }
  // The steepest slope, in peaks a radian, of a near light's cosine and of a GGX lobe whose alpha is 0.25.
  const double slope = output == Output::diffuse ? 2 : 4;
  probe.expect("pixels compared", static_cast<double>(of_mesh.size())).above(1500, "most of the ball");
  probe.expect_share("marched against rasterised", difference(of_field, of_mesh))
      .below(slope * normal_error, "the mesh's normals are within 0.008 rad, times the lobe's steepest slope");

  const Frame& computed = shade_by_compute(probe, "compute", mesh);
  probe.expect_share("compute against fragment", difference(computed.rendered, mesh.rendered))
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

void every_path(Probe& probe) {
  Light panel = placed(rect(1.6, 0.8), {1.5, 1.6, 2});
  panel.direction = -panel.position;
  panel.color = {0.9, 0.6, 0.35};
  panel.intensity = 12;
  Light bulb = placed(point_light(), {-2.5, -0.5, 1.5});
  bulb.color = {0.3, 0.5, 0.9};
  bulb.intensity = 8;
  Scene scene = ball_lit_by(panel, radius, mirror_metal(0.5));
  scene.lights.push_back(bulb);

  probe.section("diffuse", [&] { check_output(probe, scene, Output::diffuse); });
  probe.section("specular", [&] { check_output(probe, scene, Output::specular); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"every_path", "A ball is lit the same whether it is rasterised, ray-marched or shaded by a compute shader.",
       "each path against the others; the reference on the true ball"},
      lux::every_path);
}
