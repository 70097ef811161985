// The most that a file may ask for. Each is checked before the memory that it stands for is taken.
#pragma once

#include <cstddef>

namespace lux::gltf {

inline constexpr std::size_t max_file_bytes = std::size_t{2} << 30;
inline constexpr std::size_t max_total_bytes = std::size_t{4}
                                               << 30;  // Of all buffers and image files; and of all compressed views.
inline constexpr std::size_t max_nodes = 1'000'000;
inline constexpr std::size_t max_depth = 10'000;
inline constexpr std::size_t max_lights = 100'000;
inline constexpr std::size_t max_triangles = 20'000'000;  // A mesh counts once for each copy that is shown.
inline constexpr std::size_t max_primitives = 2'000'000;  // Likewise.
inline constexpr std::size_t max_accessor_elements = 3 * max_triangles;
inline constexpr std::size_t max_total_numbers = std::size_t{1} << 31;  // In all accessors, which need have no bytes.
inline constexpr std::size_t max_morph_targets = 10'000'000;            // Each primitive's count once for each node.
inline constexpr std::size_t max_morphed_triangles = 1'000'000'000;     // Each counts once for each target in use.
inline constexpr std::size_t max_joint_sets = 8;
inline constexpr int max_uv_sets = 32;
inline constexpr int max_texture_side = 16'384;
inline constexpr std::size_t max_total_texels = std::size_t{1} << 30;

}  // namespace lux::gltf
