#include "luxprobe/suite/shard_settings.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <sstream>

#include "luxprobe/results/probe_folder.h"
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
      if (entry.path().extension() == ".exr" || entry.path().filename() == approved_record) files.insert(entry.path());
    }
  }
  std::string text;
  for (const Path& file : files) text += fmt::format("{:x}\n", digest(read_file(file, std::size_t{4} << 30)));
  return text;
}

std::map<std::string, std::string> read_settings(const Path& file) {
  if (!std::filesystem::exists(file)) {
    fail("there is no {}, so nothing shows how that shard was judged; pass on its whole folder", file.string());
  }
  std::istringstream text(read_text(file));
  std::map<std::string, std::string> settings;
  for (std::string name, value; text >> name >> value;) settings[name] = value;
  return settings;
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
  std::map<std::string, std::string> differing;
  std::ranges::set_symmetric_difference(read_settings(one / file_name), read_settings(other / file_name),
                                        std::inserter(differing, differing.end()));
  std::string text;
  for (const auto& [name, value] : differing) text += (text.empty() ? "" : ", ") + name;
  return text;
}

}  // namespace lux
