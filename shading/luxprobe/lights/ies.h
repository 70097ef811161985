// Photometric files: IES LM-63, in its editions from 1986 to 2019, types B and C.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "luxprobe/model/profile.h"

namespace lux {

// A measurement at every half degree takes 2 MB.
inline constexpr std::size_t max_ies_bytes = std::size_t{32} << 20;

// Throws std::invalid_argument, naming `file` and the cause. The profile gets `file` as its own.
Profile parse_ies(std::string_view text, const std::string& file);

// The 2002 edition, with no factors and no symmetry: the plainest file that any reader can be given.
std::string format_ies(const Profile& profile);

}  // namespace lux
