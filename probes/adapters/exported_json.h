// How the engines that stand in for a user's read an export.
#pragma once

#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/model/vectors.h"

namespace lux {

using Json = nlohmann::json;

inline Vec3 vector_at(const Json& list, std::size_t first = 0) {
  return {list[first], list[first + 1], list[first + 2]};
}

inline glm::dmat4 matrix_of(const Json& numbers) {
  return glm::make_mat4(numbers.get<std::array<double, 16>>().data());
}

// Relative to the export's folder.
inline std::vector<std::string> scene_files_in(const Path& folder) {
  return Json::parse(read_text(folder / "index.json"))["scenes"];
}

}  // namespace lux
