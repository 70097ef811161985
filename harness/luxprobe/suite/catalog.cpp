#include "luxprobe/suite/catalog.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

constexpr std::string_view prefix = "probe_";

// probe_x.cpp is not a probe. But a probe_x that has lost its permissions is one, and must fail rather than vanish.
bool is_probe(const Path& file) {
  const std::string name = file.filename().string();
  if (!name.starts_with(prefix) || name == prefix || name[prefix.size()] == '.') return false;
  return is_executable_file(file) || (!file.has_extension() && !std::filesystem::is_directory(file));
}

std::string probe_name_of(const Path& file) {
  const std::string name = file.filename().string();
  return name.substr(prefix.size(), name.size() - prefix.size() - program_file("").string().size());
}

// 0 if it is not one.
int whole_number(std::string_view text) {
  int value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size() ? value : 0;
}

std::vector<std::string> names_of(const std::vector<ProbeProgram>& probes) {
  std::vector<std::string> names;
  std::ranges::transform(probes, std::back_inserter(names), &ProbeProgram::name);
  return names;
}

}  // namespace

std::vector<ProbeProgram> find_probes(const std::vector<Path>& more_folders) {
  std::vector<Path> folders = {this_executable().parent_path()};
  folders.insert(folders.end(), more_folders.begin(), more_folders.end());

  std::map<std::string, Path> found;
  for (const Path& folder : folders) {
    std::error_code error;
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      if (!is_probe(entry.path())) continue;
      ++count;
      const auto [place, is_new] = found.emplace(probe_name_of(entry.path()), entry.path());
      if (!is_new && !std::filesystem::equivalent(place->second, entry.path())) {
        fail("{} and {} have the same name; rename one", place->second.string(), entry.path().string());
      }
    }
    if (error) fail("cannot look for probes in {}: {}", folder.string(), error.message());
    if (count == 0 && &folder != &folders.front()) fail("{} holds no executable named probe_NAME", folder.string());
  }
  if (found.empty()) fail("there is no probe_NAME in {}; build the probes, or add --probes DIR", folders[0].string());

  std::vector<ProbeProgram> probes;
  for (const auto& [name, file] : found) probes.push_back({name, file});
  return probes;
}

std::vector<std::string> select_names(const std::vector<std::string>& names, const std::vector<std::string>& patterns) {
  const auto matches = [](const std::string& pattern, const std::string& name) {
    return pattern == name || matches_glob(pattern, name);
  };
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(names, [&](const std::string& name) { return matches(pattern, name); })) {
      fail("no probe matches '{}'; 'luxprobe list' names them", printable(pattern));
    }
  }
  std::vector<std::string> selected;
  std::ranges::copy_if(names, std::back_inserter(selected), [&](const std::string& name) {
    return patterns.empty() ||
           std::ranges::any_of(patterns, [&](const auto& pattern) { return matches(pattern, name); });
  });
  return selected;
}

std::vector<ProbeProgram> select_probes(std::vector<ProbeProgram> probes, const std::vector<std::string>& patterns) {
  const std::vector<std::string> selected = select_names(names_of(probes), patterns);
  std::erase_if(probes, [&](const ProbeProgram& probe) { return std::ranges::count(selected, probe.name) == 0; });
  return probes;
}

Shard take_shard(std::vector<ProbeProgram>& probes, const std::string& shard) {
  const std::size_t slash = shard.find('/');
  const int index = whole_number(shard.substr(0, slash));
  const int count = slash == std::string::npos ? 0 : whole_number(shard.substr(slash + 1));
  if (index < 1 || index > count) fail("--shard {} is not I/N with I from 1 to N, such as 2/4", printable(shard));
  if (count > std::ssize(probes)) {
    fail("--shard {} leaves a shard empty, as only {} probes are selected; use fewer shards", shard, probes.size());
  }
  Shard result{index, count, names_of(probes)};
  std::vector<ProbeProgram> share;
  for (auto i = static_cast<std::size_t>(index - 1); i < probes.size(); i += static_cast<std::size_t>(count)) {
    share.push_back(probes[i]);
  }
  probes = std::move(share);
  return result;
}

ProbeDescription ask_description(const ProbeProgram& probe) {
  const ProcessResult answer = run_process(probe.file, {"--describe"}, {.timeout_seconds = 30});
  if (answer.exit_code != 0) fail("{} --describe {}", probe.file.string(), describe_ending(answer));
  try {
    const auto json = nlohmann::json::parse(answer.out);
    return {json.at("claim"), json.value("oracle", "")};
  } catch (const nlohmann::json::exception& error) {
    fail("{} --describe did not print a JSON object with a claim: {}", probe.file.string(), error.what());
  }
}

}  // namespace lux
