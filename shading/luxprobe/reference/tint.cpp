#include "luxprobe/reference/tint.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "luxprobe/model/derived.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/picture_mean.h"

namespace lux::reference {
namespace {

// Only a mean is taken over the polygon that stands for a rim, and it lacks under 3e-5 of the disk.
constexpr int rim_corners = 512;

// The tiles' estimates of error run a hundred times too high, so this is already far finer than any tolerance.
constexpr double finest_tint = 5e-5;

Picture picture_of(const LightImage& image) { return Picture(image); }

Rgb plain_mean(const Picture& picture, const Polygon& polygon) {
  const PictureWeight even{[](const Vec2& /*place*/) { return Rgb(1); },
                           [](const Tile& tile) { return 1e-9 * tile.size(); }};
  return mean_over(picture, polygon, even, 1e-6).value;
}

Rgb mean_of_square(const LightImage& image) {
  const Vec2 size(image.width, image.height);
  return plain_mean(Picture(image), {{0, 0}, {size.x, 0}, size, {0, size.y}});
}

Rgb mean_of_circle(const LightImage& image) {
  Polygon rim;
  for (int i = 0; i < 8 * rim_corners; ++i) {
    const double angle = 2 * pi * i / (8 * rim_corners);
    rim.push_back(Vec2(1 + std::cos(angle), 1 + std::sin(angle)) * Vec2(image.width, image.height) / 2.0);
  }
  return plain_mean(Picture(image), rim);
}

// The picture as one point sees it. Offsets are from that point.
struct Screen {
  Screen(const Source& source, const Vec3& point) : picture(derived<picture_of>(source.light.image)) {
    const Emitter emitter = source.emitter->resolvable_from(distance(point, source.emitter->nearest_point(point)));
    centre = emitter.centre - point;
    across = emitter.right * (2 * (emitter.half_width + emitter.radius) / picture.size().x);
    down = -emitter.up * (2 * (emitter.half_height + emitter.radius) / picture.size().y);
    volume = std::abs(dot(centre, cross(across, down)));
  }

  Vec3 offset_of(const Vec2& place) const {
    const Vec2 steps = place - picture.size() / 2.0;
    return centre + steps.x * across + steps.y * down;
  }
  Vec2 place_of(const Vec3& offset) const {
    const Vec2 steps(dot(offset - centre, across) / dot(across, across), dot(offset - centre, down) / dot(down, down));
    return clamp(steps + picture.size() / 2.0, Vec2(0), picture.size());
  }

  Vec2 place_toward(const Vec3& direction) const {
    const Vec3 normal = cross(across, down);
    return place_of(direction * (dot(centre, normal) / dot(direction, normal)));
  }

  // Where a plane through the point has cut the outline, the edge is an arc about the point, and is straight here.
  // Its ends are better taken from the edges beside it, which lie in the emitter's plane however near that passes.
  Polygon polygon_of(const Outline& outline) const {
    const auto is_cut = [](const Edge& edge) { return !edge.straight() && edge.centre == Vec3(0); };
    Polygon polygon;
    for (const Edge& edge : outline) {
      const Edge& before = &edge == outline.begin() ? outline.end()[-1] : (&edge)[-1];
      if (is_cut(edge)) {
        polygon.push_back(is_cut(before) ? place_toward(edge.from) : place_of(before.to));
        continue;
      }
      polygon.push_back(place_of(edge.from));
      // A sliver of a disk still needs its shape.
      const double steps =
          edge.straight() ? 1 : std::max(std::ceil(std::abs(edge.sweep) * rim_corners / (2 * pi)), 16.0);
      for (int i = 1; i < steps; ++i) polygon.push_back(place_of(edge.at(edge.sweep * i / steps)));
    }
    return polygon;
  }

  // `lobe` takes a unit direction in `response`'s basis, and changes as fast as `response` does.
  PictureMean mean_under(const Polygon& polygon, const Response& response, const std::function<Rgb(const Vec3&)>& lobe,
                         double relative_error) const {
    const auto local = [&](const Vec2& place) { return response.basis().to_local(offset_of(place)); };
    const auto at = [&](const Vec2& place) {
      const Vec3 offset = local(place);
      const double nearness = 1 / length(offset);
      return lobe(offset * nearness) * (volume * nearness * nearness * nearness);
    };
    const auto reach = [&](const Tile& tile) {
      const Vec3 middle = local(tile.at({0, 0}));
      const Focus focus = response.focus(normalize(middle));
      return Vec2(focus.length(response.basis().to_local(across)), focus.length(response.basis().to_local(down))) *
             tile.size() / length(middle);
    };
    return mean_over(picture, polygon, {at, reach}, relative_error);
  }

  const Picture& picture;
  Vec3 centre, across, down;  // The last two are the sides of a texel.
  double volume;              // Of the cone that a texel spans, times 3.
};

void multiply(Rgb& value, Rgb& error, const PictureMean& mean) {
  error = error * mean.value + value * mean.error;
  value *= mean.value;
}

// The weight's own integral is known by another route, which shows whether the tiles missed any of a narrow lobe.
PictureMean specular_mean(const Screen& screen, const Outline& outline, const Surface& surface, const Request& request,
                          double relative_error) {
  Response response(surface, request.laws);
  if (surface.lobe == Lobe::medium && surface.extinction > 0) {
    response.set_transmittance([&, plane = normalize(cross(screen.across, screen.down))](const Vec3& direction) {
      const double metres = dot(screen.centre, plane) / dot(response.basis().to_world(direction), plane);
      return std::exp(-surface.extinction * std::abs(metres));
    });
  }
  const double f90 = highlight_f90(surface, request.laws.f90);
  const auto lobe = [&](const Vec3& direction) { return at_f0(response.at(direction), surface.f0, f90); };
  PictureMean mean = screen.mean_under(screen.polygon_of(outline), response, lobe, relative_error);
  const Rgb whole = at_f0(integrate(outline, response, relative_error).value, surface.f0, f90);
  mean.error += mean.value * abs(mean.weight - whole) / max(whole, 1e-300);
  return mean;
}

}  // namespace

Rgb image_mean(const Light& light) {
  if (!is_textured(light)) return Rgb(1);
  return light.type == LightType::disk ? derived<mean_of_circle>(light.image) : derived<mean_of_square>(light.image);
}

Rgb image_toward(const Source& source, const Vec3& point, const Vec3& direction) {
  if (!is_textured(source.light)) return Rgb(1);
  const Screen screen(source, point);
  return screen.picture.at(screen.place_toward(direction));
}

Estimate tinted(Estimate plain, const Source& source, const Outline& outline, const Surface& surface,
                const Request& request) {
  if (!is_textured(source.light)) return plain;
  const Screen screen(source, surface.position);
  const double relative_error = std::max(request.relative_error, finest_tint);
  const Outline lit = surface.lobe == Lobe::medium ? outline : above_horizon(outline, normalize(surface.normal));

  Response matte(surface, request.laws);
  const DiffuseLobe diffuse(surface, matte.view(), request.laws);
  matte.replace_with(diffuse);
  if (plain.value.diffuse != Rgb(0)) {
    const auto lobe = [&](const Vec3& direction) {
      const Rgb shape = diffuse.shaped == Rgb(0) ? Rgb(1) : diffuse.plain + diffuse.shaped * diffuse.shape(direction);
      return max(shape * direction.z, 0.0);
    };
    multiply(plain.value.diffuse, plain.error.diffuse,
             screen.mean_under(screen.polygon_of(lit), matte, lobe, relative_error));
  }
  if (plain.value.specular != Rgb(0)) {
    multiply(plain.value.specular, plain.error.specular, specular_mean(screen, lit, surface, request, relative_error));
  }
  // This is only a scale for errors, so the mean over the solid angle, to a few digits, serves.
  const auto even = [](const Vec3& /*direction*/) { return Rgb(1); };
  const Rgb facing = plain.facing * screen.mean_under(screen.polygon_of(outline), matte, even, 0.05).value;
  plain.facing = max(facing, plain.value.diffuse);
  return plain;
}

}  // namespace lux::reference
