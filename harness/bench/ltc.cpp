#include "ltc.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>
#include <string>

#include "ltc_frag.h"
#include "luxprobe/base/error.h"
#include "luxprobe/reference/sight.h"

namespace lux {
namespace {

constexpr int table_side = 64;

std::vector<glm::vec4> table_in(std::string_view script, std::string_view name, const Path& file) {
  const std::size_t start = std::min(script.find('[', script.find(fmt::format("const {} =", name))), script.size());
  const auto numbers = nlohmann::json::parse(script.substr(start, script.find(']', start) + 1 - start), nullptr, false);
  if (!numbers.is_array() || numbers.size() != std::size_t{4} * table_side * table_side) {
    fail("{} has no {} of 64 x 64 entries", file.string(), name);
  }
  std::vector<glm::vec4> table(numbers.size() / 4);
  for (std::size_t i = 0; i < numbers.size(); ++i) table[i / 4][static_cast<int>(i % 4)] = numbers[i].get<float>();
  return table;
}

ShaderResource texture_of(const std::vector<glm::vec4>& table, std::uint32_t binding) {
  ShaderTexture texture{.texels = {.size = {table_side, table_side, 1}}};
  std::memcpy(texture.texels.levels.emplace_back(4 * table.size()).data(), table.data(),
              table.size() * sizeof table[0]);
  return {ShaderResource::Kind::texture, "table", binding, {}, {texture}};
}

glm::dvec4 looked_up(const std::vector<glm::vec4>& table, const Vec2& place) {
  const Vec2 scaled = place * (table_side - 1.0);
  const glm::ivec2 low = min(glm::ivec2(scaled), table_side - 2);
  const auto in_row = [&](int row) {
    const std::size_t first = static_cast<std::size_t>(row) * table_side + static_cast<std::size_t>(low.x);
    return mix(glm::dvec4(table[first]), glm::dvec4(table[first + 1]), scaled.x - low.x);
  };
  return mix(in_row(low.y), in_row(low.y + 1), scaled.y - low.y);
}

std::vector<Vec3> corners_of(const reference::Outline& outline) {
  constexpr int steps_in_an_arc = 256;
  std::vector<Vec3> corners;
  for (const reference::Edge& edge : outline) {
    corners.push_back(edge.from);
    for (int i = 1; !edge.straight() && i < steps_in_an_arc; ++i)
      corners.push_back(edge.at(edge.sweep * i / steps_in_an_arc));
  }
  return corners;
}

// Of the part above z = 0.
double form_factor(const std::vector<Vec3>& corners) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % corners.size()];
    if (from.z > 0) kept.push_back(from);
    if ((from.z > 0) != (to.z > 0)) kept.push_back(mix(from, to, from.z / (from.z - to.z)));
  }
  double sum = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const Vec3& next = kept[(i + 1) % kept.size()];
    const Vec3 wedge = cross(kept[i], next);
    if (wedge.z != 0) sum += wedge.z / length(wedge) * std::atan2(length(wedge), dot(kept[i], next));
  }
  return std::abs(sum) / (2 * pi);
}

}  // namespace

Ltc::Ltc(const Path& tables) {
  std::string script = read_text(tables);
  for (std::size_t at = 0; (at = script.find("- ", at)) != script.npos;) script.erase(at + 1, 1);  // It writes "- 0.5".
  matrices_ = table_in(script, "LTC_MAT_1", tables);
  amplitudes_ = table_in(script, "LTC_MAT_2", tables);
}

UserShader Ltc::shader() const {
  return {.spirv = std::string(embedded::ltc_frag),
          .resources = {texture_of(matrices_, 0), texture_of(amplitudes_, 1)}};
}

Rgb Ltc::highlight(const Case& one) const {
  const auto& [light, surface] = one;
  const Vec3 normal = normalize(surface.normal);
  const Vec3 side = normalize(cross(normal, surface.view));
  const Vec2 place(surface.roughness, std::sqrt(1 - std::clamp(dot(normal, normalize(surface.view)), 0.0, 1.0)));
  const glm::dvec4 m = looked_up(matrices_, place);
  const glm::dmat3 to_cosine =
      glm::dmat3(m.x, 0, m.y, 0, 1, 0, m.z, 0, m.w) * transpose(glm::dmat3(cross(side, normal), side, normal));

  std::vector<Vec3> corners = corners_of(reference::sight_of(reference::Source(light), surface.position).outline);
  for (Vec3& corner : corners) corner = to_cosine * corner;
  const glm::dvec4 sums = looked_up(amplitudes_, place);
  return form_factor(corners) * (surface.f0 * sums.x + (1.0 - surface.f0) * sums.y);
}

}  // namespace lux
