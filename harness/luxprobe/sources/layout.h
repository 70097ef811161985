// Where things are in the folder that luxprobe and another engine share. Paths are relative to it.
#pragma once

#include <string>

#include "luxprobe/base/files.h"

namespace lux::exchange {

inline constexpr int format = 1;

// Written by `luxprobe export`.
inline constexpr const char* index_file = "index.json";
inline constexpr const char* cases_file = "cases.jsonl";
inline constexpr const char* scenes_folder = "scenes";
inline Path scene_folder(const std::string& probe) { return Path(scenes_folder) / probe; }

// Written by the engine.
inline constexpr const char* results_file = "results.jsonl";
inline constexpr const char* frames_folder = "frames";
inline Path image_stem(const std::string& probe, const std::string& frame) {
  return Path(frames_folder) / probe / frame;
}

inline std::string case_id(const std::string& probe, const std::string& frame, std::size_t index) {
  return probe + ":" + frame + ":" + std::to_string(index);
}

}  // namespace lux::exchange
