#include "luxprobe/lights/shadow_faces.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

namespace lux {
namespace {

using Rounded = std::array<glm::vec3, 3>;

// A larger shell would be one item of the tree among many that lie within its box, which slows every walk.
constexpr std::size_t largest_shell = 8192;

Vec3 area_vector(const Vec3& a, const Vec3& b, const Vec3& c) { return cross(b - a, c - a); }

// SplitMix64's finaliser (Steele, Lea and Flood 2014), over the bits of both ends.
std::uint64_t edge_hash(const glm::vec3& from, const glm::vec3& to) {
  std::uint64_t hash = 0;
  for (const float number : {from.x, from.y, from.z, to.x, to.y, to.z}) {
    hash += std::bit_cast<std::uint32_t>(number + 0.0F) + 0x9E3779B97F4A7C15U;  // Adding zero makes -0 equal +0.
    hash = (hash ^ hash >> 30U) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ hash >> 27U) * 0x94D049BB133111EBU;
    hash ^= hash >> 31U;
  }
  return hash;
}

// Sums to zero over triangles that run along every edge as often one way as the other, which is to say a closed
// surface.
std::uint64_t boundary_hash(const Rounded& triangle) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    sum += edge_hash(triangle[i], triangle[(i + 1) % 3]) - edge_hash(triangle[(i + 1) % 3], triangle[i]);
  }
  return sum;
}

std::optional<ShadowFace> as_quad(const Rounded& first, const Rounded& second) {
  for (std::size_t i = 0; i < 9; ++i) {
    const auto of_first = [&](std::size_t step) { return first[(i / 3 + step) % 3]; };
    const auto of_second = [&](std::size_t step) { return second[(i + step) % 3]; };
    if (of_first(0) != of_second(1) || of_first(1) != of_second(0)) continue;
    const ShadowFace quad{{of_first(0), of_second(2), of_first(1), of_first(2)}};
    const Vec3 normal = quad.normal();
    for (std::size_t k = 0; k < 4; ++k) {
      const Vec3 corner = quad.corners[k];
      const bool turns_left =
          dot(normal, area_vector(corner, quad.corners[(k + 1) % 4], quad.corners[(k + 2) % 4])) > 0;
      // A bend may use up a quarter of what lies on a face. Rounding needs the rest.
      if (!turns_left || std::abs(dot(normal, corner - Vec3(quad.corners[0]))) > quad.contact_metres() / 4) return {};
    }
    return quad;
  }
  return {};
}

void add_faces(std::span<const Rounded> triangles, std::vector<ShadowFace>& faces) {
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto& [a, b, c] = triangles[i];
    if (area_vector(a, b, c) == Vec3(0)) continue;
    const std::optional<ShadowFace> quad =
        i + 1 < triangles.size() ? as_quad(triangles[i], triangles[i + 1]) : std::nullopt;
    faces.push_back(quad.value_or(ShadowFace{{a, b, c, c}}));
    if (quad) ++i;
  }
}

void turn_outward(std::span<Rounded> shell) {
  double volume = 0;
  for (const auto& [a, b, c] : shell) volume += dot(Vec3(a) - Vec3(shell[0][0]), area_vector(a, b, c));
  if (volume >= 0) return;
  for (Rounded& triangle : shell) std::swap(triangle[1], triangle[2]);
}

}  // namespace

glm::vec3 ShadowFace::normal() const {
  return normalize(cross(Vec3(corners[2]) - Vec3(corners[0]), Vec3(corners[3]) - Vec3(corners[1])));
}

float ShadowFace::contact_metres() const {
  const glm::vec3 farthest = max(max(abs(corners[0]), abs(corners[1])), max(abs(corners[2]), abs(corners[3])));
  return static_cast<float>(contact_share) * std::max({farthest.x, farthest.y, farthest.z});
}

ShadowFaces faces_of(const Occluders& occluders) {
  std::vector<Rounded> triangles;
  triangles.reserve(occluders.triangles.size());
  for (const auto& [a, b, c] : occluders.triangles) triangles.push_back({a, b, c});

  // Wherever the running sum repeats itself, the triangles between are closed.
  ShadowFaces faces;
  std::unordered_map<std::uint64_t, std::size_t> last_seen{{0, 0}};
  std::uint64_t sum = 0;
  std::size_t taken = 0;
  for (std::size_t end = 1; end <= triangles.size(); ++end) {
    sum += boundary_hash(triangles[end - 1]);
    const std::size_t start = std::exchange(last_seen.try_emplace(sum, end).first->second, end);
    if (start < taken || end - start < 4 || end - start > largest_shell) continue;
    const auto shell = std::span(triangles).subspan(start, end - start);
    turn_outward(shell);
    add_faces(std::span(triangles).subspan(taken, start - taken), faces.loose);
    add_faces(shell, faces.shells.emplace_back());
    if (faces.shells.back().empty()) faces.shells.pop_back();
    taken = end;
  }
  add_faces(std::span(triangles).subspan(taken), faces.loose);
  return faces;
}

}  // namespace lux
