// The first stage of judging: what a source is asked for. The truth is worked out from the same question.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/model/fog.h"
#include "luxprobe/scene/pixel_index.h"
#include "luxprobe/scene/scene.h"

namespace lux {

// The lobe whose luminance a pixel holds.
enum class Output { diffuse, specular };

// How the light gets into a pixel.
enum class Route {
  direct,          // The light function on each surface.
  compute_stage,   // The same, called by a compute shader.
  distance_field,  // The same, on a ball at the origin that the source finds by marching.
  whole_material,  // Every lobe of each object's material, with its colours and its emission.
  fog,             // The glow along the ray from the eye to each surface.
};

// In nits, top row first.
using Values = std::vector<Rgb>;

// Indices into a frame's vectors, in rising order.
using Pixels = std::vector<std::size_t>;

// A view of some point cases that have one light, for a source that can only draw. See sources/restaging.h.
struct CasePicture {
  struct Facet {
    std::size_t index;  // Of its case, in the question.
    std::size_t pixel;  // The one pixel of this view that it covers.
  };

  Camera camera;
  std::vector<Facet> facets;
  bool is_close_up = false;  // It has one facet, which fills the view.
};

// Either a view of a scene, or point cases laid out in rows. `objects` and `surfaces` have an entry for each pixel.
struct Question {
  std::string name;
  Output output = Output::diffuse;
  int width = 0;
  int height = 0;

  std::optional<Scene> scene;  // None for point cases.
  std::vector<Light> lights;   // Of a scene: all shine on every pixel. Of point cases: one for each case.
  std::vector<int> objects;    // no_object where there is nothing to shade.
  std::vector<Surface> surfaces;
  bool lacks_cases = false;  // Some pixels have no object only because the source does not support their cases.
  bool may_be_ill_conditioned = false;  // Its point cases do not keep to what floats can place; see scales.h.
  int most_pictures = 0;                // Into which its point cases may be restaged; see Probe::allow_restaging.
  std::vector<CasePicture> pictures;    // Those that show them, once they have been.

  Route route = Route::direct;
  Fog fog;                 // Of Route::fog.
  double ball_radius = 0;  // Of Route::distance_field, in metres.

  std::size_t size() const { return objects.size(); }
  std::size_t index_of(int x, int y) const { return pixel_index(x, y, width); }
  std::span<const Light> lights_at(std::size_t pixel) const;

  // The pixels that show a surface.
  Pixels covered() const;

  // The pixel so many columns right and rows down of another, or the nearest that is in the frame.
  std::size_t pixel_beside(std::size_t pixel, int columns, int rows) const;

  // The pixel in which a point of the scene appears. Throws if there is none.
  std::size_t pixel_at(const Vec3& point) const;
};

Question question_of(std::string name, const Scene& scene, std::span<const VisiblePoint> points, Output output);
Question question_of(std::string name, std::span<const Case> cases, Output output, int row_length);

// Each pixel's ray, and a point for each at the camera's far distance.
std::vector<Ray> rays_of(const Camera& camera);
std::vector<VisiblePoint> ray_ends(const Camera& camera);

// The covered pixels at the middle of each block of `stride` a side.
Pixels grid_of(const Question& question, int stride);

// So many of the pixels, in an order whose first few are spread over them all.
Pixels in_spread_order(const Pixels& pixels, std::size_t count);

// At most so many of the covered pixels, spread evenly and along no row or column. A larger sample holds a smaller.
Pixels sample_of(const Question& question, std::size_t most);

// What some pixels show. `cases_at` takes the first light of each.
std::vector<Surface> surfaces_at(const Question& question, std::span<const std::size_t> pixels);
std::vector<Case> cases_at(const Question& question, std::span<const std::size_t> pixels);
std::vector<Case> cases_of(const Question& point_cases);  // All of them, covered or not.
const Material& material_at(const Question& question, std::size_t pixel);

const Rgb& output_of(const Lighting& lighting, Output output);

}  // namespace lux
