// The words by which files and flags name the enumerators.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "luxprobe/model/light.h"
#include "luxprobe/model/material.h"
#include "luxprobe/model/surface.h"

namespace lux {

// In the order of the enumerators' values.
template <typename Enum>
inline constexpr std::array<std::string_view, 0> names_of{};
template <>
inline constexpr auto names_of<LightType> = [] {
  std::array<std::string_view, all_light_types.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = traits_of(all_light_types[i]).name;
  return names;
}();
template <>
inline constexpr auto names_of<Model> = std::to_array<std::string_view>({"physical", "sampled", "wrap"});
template <>
inline constexpr auto names_of<Falloff> = std::to_array<std::string_view>({"windowed", "gltf", "classic"});
template <>
inline constexpr auto names_of<Cone> = std::to_array<std::string_view>({"squared", "linear", "smoothstep"});
template <>
inline constexpr auto names_of<Lobe> = std::to_array<std::string_view>(
    {"ggx", "anisotropic_ggx", "sheen", "phong", "blinn_phong", "medium", "fresnel_diffuse"});
template <>
inline constexpr auto names_of<Shading> =
    std::to_array<std::string_view>({"metallic_roughness", "unlit", "phong", "blinn_phong"});

template <typename Enum>
  requires(!names_of<Enum>.empty())
constexpr std::string_view name_of(Enum value) {
  return names_of<Enum>.at(static_cast<std::size_t>(value));
}

// The place of `name` among `names`. Throws std::invalid_argument, naming `property` and the choices, if it has none.
std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name, std::string_view property);

// For instance from_name<Model>("wrap", "--model").
template <typename Enum>
  requires(!names_of<Enum>.empty())
Enum from_name(std::string_view name, std::string_view property) {
  return static_cast<Enum>(index_of_name(names_of<Enum>, name, property));
}

}  // namespace lux
