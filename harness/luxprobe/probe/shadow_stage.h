// The scenes and readings of the probes of shadows. The floor is y = 0, and the edges of shadows run along Z at x = 0.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/probe/probe.h"

namespace lux {

// A good shadow map can keep to these. The core is held far closer by the probe shadow_accuracy.
namespace shadow_limit {

inline constexpr Tolerance brightness{.absolute = 1, .basis = "1% is about the least step in brightness that shows"};
inline constexpr Tolerance position{.absolute = 22,
                                    .basis = "two texels of a map of 1024 that spans the diagonal of the 8 m floor"};

}  // namespace shadow_limit

inline constexpr const char* acne =
    "acne: lit surfaces shadow themselves; add a bias that grows with the slope, or a normal offset";

inline constexpr double board_metres = 0.01;  // The thickness of a caster.

// The largest in size, or a NaN if there is one.
double worst_of(const std::vector<double>& values);

Object floor_of(const Vec2& size = {8, 8}, const Vec3& centre = {0, 0, 0});
Object box_between(const Vec3& low, const Vec3& high);

// The light, put at `position` and turned toward `aim`, which it gives about 3 lux. A rect's width lies along X.
Light aimed(Light light, const Vec3& position, const Vec3& aim = {0, 0, 0});

// A point, spot or directional light.
Light hard_light(LightType type);

// From above, with `metres` of the floor from top to bottom. It is rolled a little, so that the pixels along an edge
// lie at every distance from it, and place it to a fraction of their size.
Camera looking_down_on(const Vec3& aim, double metres, int width, int height);

// From low enough to see under a caster that is `height` above the floor.
Camera looking_under(double height);

struct FloorPatch {
  Vec2 x, z;  // From and to.
};

struct Showing {
  Output output = Output::diffuse;
  std::string_view if_none_falls =
      "no shadow falls here: is it off, is the caster outside the map, or is the bias longer than its distance?";
  glm::dmat3 turn{1};  // Of the whole scene, for its frames. Samples are given as they were before it.
};

// A scene's shadowed frame over its unshadowed one, which leaves visibility alone, whatever the lights' units and laws.
class Shadow {
 public:
  Shadow(Probe& probe, std::string_view name, Scene scene, const Showing& showing = {});

  struct Sample {
    Vec3 position;
    Vec3 normal;
    int object;
    double area;   // Of the floor that the pixel covers, in proportion.
    double shown;  // 1 in full light.
    double truth;
    Rgb shares;  // As `shown`, of each channel.
  };
  using Quantity = std::function<double(const Sample&)>;

  // Of the pixels that are lit when nothing casts.
  const std::vector<Sample>& samples() const { return samples_; }
  std::vector<Sample> samples_in(const FloorPatch& patch) const;

  // A NaN if the patch shows no light at all, and so fails any check.
  double mean(const FloorPatch& patch, const Quantity& quantity = &Sample::shown) const;

  // The mean of the brightest channel's share within `metres` of a point; likewise a NaN.
  double brightest_near(const Vec3& point, double metres) const;

  // A measurement that holds under any conventions, and names this cause if it fails.
  Expectation expect(std::string_view name, double measured, std::string_view unit, std::string_view cause) const;

  const Frame& frame() const { return *shadowed_; }

 private:
  Probe& probe_;
  const Frame* shadowed_;
  const Frame* open_;
  std::vector<Sample> samples_;
  std::string overriding_cause_;  // Of every failure, if the frames are too wrong to show any other.
};

// Of an edge whose light side is x > 0, and whose blur is over within `reach` of it.
struct EdgeReading {
  EdgeReading(const Shadow& shadow, double reach, const Vec2& z);

  double lit;    // The level on each side,
  double dark;   // against which the rest is measured, so that acne or a leak does not pass for a shift.
  double shift;  // In metres; positive if the shadow is too large. A NaN if there is no edge.
  double blur;   // The integral of v (1 - v) across it, in metres, which no shift or noise changes.

  double level(const Shadow::Sample& sample) const;  // That v: 0 on the dark side, and 1 on the lit one.
};

}  // namespace lux
