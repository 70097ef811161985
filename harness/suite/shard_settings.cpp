#include "luxprobe/suite/shard_settings.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <sstream>

#include "luxprobe/suite/goldens.h"

namespace lux {
namespace {

constexpr const char* file_name = "shard.txt";

// FNV-1a. std::hash may differ between the builds that run the shards.
std::uint64_t digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

std::string digests_of_goldens(const Path& golden_dir) {
  std::set<Path> files;
  for (const std::string& probe : approved_probes(golden_dir)) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(golden_dir / probe)) {
      if (entry.path().extension() == ".exr") files.insert(entry.path());
    }
  }
  std::string text;
  for (const Path& file : files) text += fmt::format("{:x}\n", digest(read_file(file, std::size_t{4} << 30)));
  return text;
}

std::set<std::string> lines_of(const Path& file) {
  std::istringstream text(read_text(file));
  std::set<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.insert(line);
  return lines;
}

}  // namespace

void write_shard_settings(const SuiteOptions& options, const Baseline& baseline) {
  std::map<std::string, std::string> settings = options.inputs;
  for (const auto& [name, status] : baseline.expected) {
    settings["--baseline"] += fmt::format("{},{}\n", name, status_name(status));
  }
  for (const auto& [name, value] : options.each.environment) settings["--env"] += fmt::format("{}={}\n", name, value);
  if (options.golden) settings["--golden"] = digests_of_goldens(*options.golden);
  // A part that a cache or a reused runner kept from another commit looks just like a fresh one.
  for (const char* variable : {"GITHUB_SHA", "CI_COMMIT_SHA"}) {
    if (const char* commit = std::getenv(variable)) settings["commit"] += commit;
  }

  std::string text = "format 1\n";
  for (const auto& [name, content] : settings) text += fmt::format("{} {:016x}\n", name, digest(content));
  write_file(options.each.out_dir / file_name, text);
}

std::string differing_settings(const Path& one, const Path& other) {
  if (!std::filesystem::exists(one / file_name) || !std::filesystem::exists(other / file_name)) return "";
  std::vector<std::string> names;
  std::ranges::set_symmetric_difference(lines_of(one / file_name), lines_of(other / file_name),
                                        std::back_inserter(names));
  for (std::string& line : names) line = line.substr(0, line.find(' '));
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

}  // namespace lux
