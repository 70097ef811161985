// A triangle hides the directions within three planes through the eye. Cutting a convex outline by one plane after
// another peels off up to three convex pieces that still show, and leaves one that is hidden (Heckbert and Hanrahan
// 1984, "Beam Tracing Polygonal Objects").
#include "luxprobe/reference/visibility.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "luxprobe/reference/section.h"

namespace lux::reference {
namespace {

// In radians. A plane that cuts off less than this is one that bounds the piece already, as a shared edge's does.
constexpr double least_cut = 1e-12;

// A cut adds two edges, or a few more where rounding splits a corner, and an outline has room for sixteen.
constexpr std::ptrdiff_t most_edges = 10;

// A triangle as seen from the origin.
struct Facet {
  Facet(const Triangle& triangle, const Vec3& point)
      : corners{triangle[0] - point, triangle[1] - point, triangle[2] - point},
        away(normalize(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]))),
        gap(dot(away, corners[0])) {
    if (gap >= 0) return;
    std::swap(corners[1], corners[2]);
    away = -away;
    gap = -gap;
  }

  // Toward the inside.
  Vec3 side(std::size_t i) const { return normalize(cross(corners[i], corners[(i + 1) % 3] - corners[i])); }

  Triangle corners;
  Vec3 away;  // Its plane is dot(away, p) = gap.
  double gap;
};

void add_piece(const Outline& piece, std::vector<Outline>& pieces) {
  const std::ptrdiff_t count = piece.end() - piece.begin();
  if (count <= most_edges) {
    if (count > 0) pieces.push_back(piece);
    return;
  }
  const Edge* middle = piece.begin() + count / 2;
  for (const std::span<const Edge> edges : {std::span(piece.begin(), middle), std::span(middle, piece.end())}) {
    Outline& half = pieces.emplace_back();
    for (const Edge& edge : edges) half.add(edge);
    half.add(segment(edges.back().to, edges.front().from));
  }
}

// Leaves in `pieces` what is on the plane's positive side, and adds the rest to `others`.
void split(std::vector<Outline>& pieces, const Vec3& normal, std::vector<Outline>& others) {
  std::vector<Outline> kept;
  for (const Outline& piece : pieces) {
    if (highest_sine(piece, normal) <= least_cut) {
      others.push_back(piece);
    } else if (highest_sine(piece, -normal) <= least_cut) {
      kept.push_back(piece);
    } else {
      add_piece(cut(piece, normal), kept);
      add_piece(cut(piece, -normal), others);
    }
  }
  pieces = std::move(kept);
}

Vec3 direction_within(const Outline& piece) {
  Vec3 sum(0);
  for (const Edge& edge : piece) {
    sum += normalize(edge.from) + normalize(edge.straight() ? edge.to : edge.at(edge.sweep / 2));
  }
  return normalize(sum);
}

// Takes what one triangle hides out of the pieces.
class Cutter {
 public:
  Cutter(const Triangle& triangle, const Source& source, const Vec3& point)
      : facet_(triangle, point), point_(point), sides_{facet_.side(0), facet_.side(1), facet_.side(2)} {
    if (!source.emitter) return;
    const Emitter& emitter = *source.emitter;
    if (!emitter.flat()) {
      solid_ = &emitter;
      may_pierce_ = may_pierce(triangle, source);
      return;
    }
    // Along a direction d, the two planes lie at one over dot(d, normal / gap). In one plane both are equally far.
    const Vec3 nearer = facet_.away / facet_.gap - emitter.forward / dot(emitter.centre - point, emitter.forward);
    sides_.push_back(normalize(nearer));
  }

  void add_what_shows(const Outline& piece, std::vector<Outline>& shown) {
    const auto misses = [&](const Vec3& side) { return highest_sine(piece, side) <= least_cut; };
    std::vector<Outline> hidden;
    std::vector<Outline> beside;
    if (std::ranges::none_of(sides_, misses)) {
      hidden.push_back(piece);
      for (const Vec3& side : sides_) split(hidden, side, beside);
    }
    if (solid_ != nullptr && !hidden.empty()) spare_what_stands_before(hidden, beside);
    if (hidden.empty()) {
      shown.push_back(piece);  // Whole, since needless cuts would multiply.
    } else {
      shown.insert(shown.end(), beside.begin(), beside.end());
    }
  }

 private:
  void spare_what_stands_before(std::vector<Outline>& hidden, std::vector<Outline>& beside) {
    if (may_pierce_ && !section_) section_ = section_of(*solid_, point_, facet_.away, facet_.gap);
    if (!section_ || section_->empty()) {  // Two convex bodies that do not meet are in one order throughout.
      const Vec3 direction = direction_within(hidden.front());
      if (facet_.gap >= solid_->ray_length(point_, direction) * dot(facet_.away, direction)) hidden.clear();
      return;
    }
    // What stands before the plane is convex, and the near side of the section bounds it.
    std::vector<Outline> before = std::move(hidden);
    hidden.clear();
    for (std::size_t i = 0; i < section_->size(); ++i) {
      const Vec3 from = (*section_)[i];
      const Vec3 to = (*section_)[(i + 1) % section_->size()];
      const Vec3 middle = (from + to) / 2.0;
      const Vec3 outward = point_ + middle - solid_->nearest_on_axis(point_ + middle);
      if (dot(outward, middle) < 0) split(before, normalize(cross(from, to - from)), hidden);
    }
    beside.insert(beside.end(), before.begin(), before.end());
  }

  Facet facet_;
  Vec3 point_;
  std::vector<Vec3> sides_;
  const Emitter* solid_ = nullptr;
  bool may_pierce_ = false;
  std::optional<std::vector<Vec3>> section_;
};

// Up to a factor of two, the tangent of half its solid angle.
double apparent_size(const Triangle& triangle, const Vec3& point) {
  const auto toward = [&](std::size_t i) { return normalize(triangle[i] - point); };
  return std::abs(dot(toward(0), cross(toward(1), toward(2)))) /
         std::max(1 + dot(toward(0), toward(1) + toward(2)) + dot(toward(1), toward(2)), 1e-9);
}

}  // namespace

std::vector<HalfSpace> shaft_of(const Source& source, const Sight& sight, const Vec3& point) {
  std::vector<HalfSpace> shaft;
  if (sight.kind == Sight::Kind::beam) {
    const Vec3 ahead = sight.beam.direction;
    const Vec3 aside = perpendicular(ahead);
    shaft = {{aside}, {-aside}, {cross(ahead, aside)}, {cross(aside, ahead)}, {ahead}};
    if (is_placed(source.light.type)) shaft.push_back({-ahead, -sight.beam.distance});
    return shaft;
  }
  for (const Edge& edge : sight.outline) {
    if (edge.straight()) shaft.push_back({cross(edge.from, edge.to - edge.from)});
    for (double angle = 0; angle < edge.sweep; angle += pi / 4) {
      shaft.push_back({cross(edge.at(angle), cross(edge.axis, edge.at(angle) - edge.centre))});
    }
  }
  if (!source.emitter) return shaft;
  const Emitter& emitter = *source.emitter;
  const Vec3 centre = emitter.centre - point;
  if (emitter.flat()) {
    const Vec3 back = dot(centre, emitter.forward) > 0 ? -emitter.forward : emitter.forward;
    shaft.push_back({back, dot(centre, back)});
  } else {
    const Vec3 back = normalize(point - emitter.nearest_on_axis(point));
    shaft.push_back(
        {back, dot(centre, back) - emitter.half_width * std::abs(dot(emitter.right, back)) - emitter.radius});
  }
  return shaft;
}

bool can_hide(const Triangle& triangle, const Source& source, const Vec3& point) {
  const double contact = contact_metres(triangle);
  const Facet facet(triangle, point);
  if (!(facet.gap > contact)) return false;
  if (source.emitter && source.emitter->flat()) {
    const Emitter& emitter = *source.emitter;
    const Vec3 toward_point = dot(point - emitter.centre, emitter.forward) > 0 ? emitter.forward : -emitter.forward;
    return std::ranges::any_of(
        triangle, [&](const Vec3& corner) { return dot(corner - emitter.centre, toward_point) > contact; });
  }
  if (source.emitter) {
    return !std::ranges::all_of(triangle, [&](const Vec3& corner) { return source.emitter->encloses(corner); });
  }
  return !is_placed(source.light.type) || dot(facet.away, source.light.position - triangle[0]) > contact;
}

bool hides_beam(const Triangle& triangle, const Source& source, const Vec3& point, const Beam& beam) {
  if (!can_hide(triangle, source, point)) return false;
  const Facet facet(triangle, point);
  const double closing = dot(facet.away, beam.direction);
  if (closing <= 0 || (is_placed(source.light.type) && facet.gap >= beam.distance * closing)) return false;
  const auto within = [&](std::size_t side) { return dot(facet.side(side), beam.direction) >= -least_cut; };
  return within(0) && within(1) && within(2);
}

bool may_pierce(const Triangle& triangle, const Source& source) {
  if (!source.emitter || source.emitter->flat()) return false;
  const auto& [a, b, c] = triangle;
  const Vec3 middle = (a + b + c) / 3.0;
  const double reach = std::max({distance(a, middle), distance(b, middle), distance(c, middle)});
  const Emitter& solid = *source.emitter;
  const Vec3 normal = normalize(cross(b - a, c - a));
  return distance(middle, solid.nearest_point(middle)) <= reach &&
         std::abs(dot(normal, solid.centre - a)) < solid.radius + solid.half_width * std::abs(dot(normal, solid.right));
}

std::vector<Outline> visible_pieces(const Outline& outline, std::span<const Triangle> triangles, const Source& source,
                                    const Vec3& point) {
  std::vector<std::pair<double, std::size_t>> casters;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (can_hide(triangles[i], source, point)) casters.emplace_back(apparent_size(triangles[i], point), i);
  }
  std::ranges::sort(casters, std::greater());  // The largest first, which leaves the fewest pieces.

  std::vector<Outline> pieces;
  add_piece(outline, pieces);
  std::vector<Outline> shown;
  for (const auto& [size, index] : casters) {
    Cutter cutter(triangles[index], source, point);
    shown.clear();
    for (const Outline& piece : pieces) cutter.add_what_shows(piece, shown);
    pieces.swap(shown);
  }
  return pieces;
}

}  // namespace lux::reference
