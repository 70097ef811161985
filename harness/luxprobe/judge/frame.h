// A rendered image beside what it should have been, and the surfaces that both were computed from.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/results/results.h"
#include "luxprobe/scene/pixel_index.h"
#include "luxprobe/scene/scene.h"

namespace lux {

// What a frame's values are.
enum class Output {
  diffuse,   // Lighting::diffuse
  specular,  // Lighting::specular
};

// In nits, top row first.
using Values = std::vector<Rgb>;

// Why another engine did not hand in a frame, and what that makes of the checks on it: Skip or Missing.
struct Absence {
  Status status;
  std::string reason;
};

// Either a view of a scene, or point cases laid out in rows. Every vector but `lights` has an entry for each pixel.
struct Frame {
  std::string name;
  Output output = Output::diffuse;
  int width = 0;
  int height = 0;

  std::optional<Scene> scene;  // None for point cases.
  std::vector<Light> lights;   // Of a scene: all shine on every pixel. Of point cases: one for each case.
  std::vector<int> objects;    // no_object where there is nothing to shade; such a pixel is black.
  std::vector<Surface> surfaces;

  Values rendered;
  Values as_given;   // Of another engine's image: its values before any allowance for their precision.
  std::string note;  // What the source found wrong with that image.
  std::optional<Absence> absence;

  // Costly integrals are taken at one pixel of each block of this many a side. Only those pixels are judged.
  int reference_stride = 1;
  std::optional<std::vector<std::size_t>> chosen;  // Or only these are.
  Values reference;
  Values reference_error;            // The integrator's estimate, absolute.
  Values scale;                      // What an error at this pixel is a share of.
  double exposure = 1;               // Brings the brightest reference value just below 1.
  double brdf_gain = 1;              // Under self-consistency, how much brighter the source's BRDF is than ours.
  bool has_own_reference = false;    // The probe computed it, so it does not follow from the lights and surfaces.
  bool follows_conventions = false;  // A user's conventions changed it, so the probe's closed forms do not hold.
  // Of a frame with its own reference: computes that at the judged pixels, so that the stride can still be changed.
  std::function<void(Frame&)> fill_reference;

  std::size_t size() const { return objects.size(); }
  std::size_t index_of(int x, int y) const { return pixel_index(x, y, width); }
  std::span<const Light> lights_at(std::size_t pixel) const;

  // The pixels that show a surface, and those of them that also have a reference.
  std::vector<std::size_t> covered() const;
  std::vector<std::size_t> judged() const;

  // The pixel so many columns right and rows down of another, or the nearest that is in the frame.
  std::size_t pixel_beside(std::size_t pixel, int columns, int rows) const;

  // The pixel in which a point of the scene appears. Throws if there is none.
  std::size_t pixel_at(const Vec3& point) const;
};

// Frames whose surfaces are known and whose values are still black.
Frame frame_of(std::string name, const Scene& scene, std::span<const VisiblePoint> points, Output output);
Frame frame_of(std::string name, std::span<const Case> cases, Output output, int row_length);

// The surfaces at some of a frame's pixels, and for point cases the cases there.
std::vector<Surface> surfaces_at(const Frame& frame, std::span<const std::size_t> pixels);
std::vector<Case> cases_at(const Frame& frame, std::span<const std::size_t> pixels);

const Rgb& output_of(const Lighting& lighting, Output output);

}  // namespace lux
