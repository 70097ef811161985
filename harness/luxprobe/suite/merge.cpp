#include "luxprobe/suite/merge.h"

#include <algorithm>
#include <map>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/columns.h"
#include "luxprobe/suite/goldens.h"
#include "luxprobe/suite/shard_settings.h"

namespace lux {
namespace {

// A run, a shard, or one column of a sweep.
struct Piece {
  std::string name;  // Given by the user or by a sweep; may be empty.
  Path folder;       // Image paths are relative to this,
  Path inner;        // and start with this.
  RunResult run;

  bool is_shard() const { return run.shard && run.shard->count > 1; }
};
using Group = std::vector<Piece>;

std::string name_of_part(const std::string& part) {
  const std::size_t equals = part.find('=');
  return equals == std::string::npos || std::filesystem::exists(part) ? "" : part.substr(0, equals);
}

std::vector<Piece> read_pieces(const std::string& part) {
  const Path folder = folder_of_part(part);
  if (!std::filesystem::exists(folder / "results.json")) {
    fail("there is no {}; that part did not finish, or was not downloaded", (folder / "results.json").string());
  }
  const std::string name = name_of_part(part);
  RunResult run = read_results_json(folder / "results.json");
  if (const auto& shard = run.shard;
      shard && (shard->index < 1 || shard->index > shard->count || shard->count > std::ssize(shard->whole))) {
    fail("{} claims to be shard {}/{} of {} probes; run it again", folder.string(), shard->index, shard->count,
         shard->whole.size());
  }
  if (run.columns.empty()) return {{name, folder, "", std::move(run)}};
  for (const ProbeResult& probe : run.probes) {
    if (std::ranges::count(run.columns, probe.column, &Column::name) > 0) continue;
    fail("{} has a result that is in none of its columns; run it again", (folder / "results.json").string());
  }
  std::vector<Piece> pieces;
  for (auto& [column, part_run] : split_columns(run)) {
    pieces.push_back({name.empty() ? column : name + "-" + column, folder, column, std::move(part_run)});
  }
  return pieces;
}

std::vector<Path> files_of(Piece& piece) {
  std::vector<Path> files = {piece.folder / "results.json", piece.folder / piece.inner / "shard.txt"};
  for (ProbeResult& probe : piece.run.probes) {
    for (const std::string* path : image_paths(probe)) files.push_back(piece.folder / *path);
  }
  return files;
}

// Not the device's name: lavapipe's includes the vector width of whichever machine ran the shard.
bool on_one_driver(const DeviceInfo& a, const DeviceInfo& b) {
  return a.name.empty() || b.name.empty() ||
         std::tie(a.driver, a.driver_id, a.driver_version) == std::tie(b.driver, b.driver_id, b.driver_version);
}

bool belongs_to(const Piece& piece, const Group& group) {
  return std::ranges::all_of(group, [&](const Piece& other) {
    return piece.is_shard() && other.is_shard() && piece.name == other.name &&
           on_one_driver(piece.run.device, other.run.device);
  });
}

void add_to(Group& group, Piece piece) {
  for (const Piece& other : group) {
    const Shard& mine = *piece.run.shard;
    const Shard& theirs = *other.run.shard;
    if (mine.index == theirs.index || mine.count != theirs.count || mine.whole != theirs.whole ||
        piece.run.version != other.run.version) {
      fail(
          "{} (shard {}/{}) and {} (shard {}/{}) are not different parts of one run; leave one out, or give the "
          "parts of each run a name, as NAME=FOLDER",
          other.folder.string(), theirs.index, theirs.count, piece.folder.string(), mine.index, mine.count);
    }
  }
  // A column whose driver was broken has no settings, but nor has it a pass to vouch for.
  const auto passes_any = [](const Piece& each) {
    return std::ranges::any_of(each.run.probes, is_passing, &ProbeResult::status);
  };
  if (const auto other = std::ranges::find_if(group, passes_any); other != group.end() && passes_any(piece)) {
    const std::string differing = differing_settings(other->folder / other->inner, piece.folder / piece.inner);
    if (!differing.empty()) {
      fail("the shards {} and {} differ in their {}; run every shard from one commit, with the same options",
           other->folder.string(), piece.folder.string(), differing);
    }
  }
  group.push_back(std::move(piece));
}

bool lies_in_place(const Piece& piece, const Path& destination) {
  std::error_code absent;
  return std::filesystem::equivalent(destination, piece.folder / piece.inner, absent);
}

// A report that has lost a picture is still a verdict, so an image that did not arrive is only noted.
void copy_images(ProbeResult& probe, const Piece& piece, const Path& destination) {
  int lost = 0;
  std::vector<std::pair<Path, Path>> copies;  // From, to.
  for (std::string* path : image_paths(probe)) {
    const Path source = piece.folder / *path;
    const Path relative = Path(*path).lexically_relative(piece.inner);
    if (!lies_within(source, piece.folder / piece.inner) || !lies_within(destination / relative, destination) ||
        relative.empty() || !std::filesystem::is_regular_file(source)) {
      ++lost;
      path->clear();
      continue;
    }
    copies.emplace_back(source, destination / relative);
    *path = relative.generic_string();
  }
  if (!copies.empty() && !lies_in_place(piece, destination)) {
    if (lies_within(copies.front().second, destination / probe.name) &&
        !lies_within(destination, destination / probe.name))
      make_way_for_probe(destination, probe.name);
    for (const auto& [source, target] : copies) {
      make_directories(target.parent_path());
      write_file(target, MappedFile(source).bytes());
    }
  }
  if (lost > 0) add_message(probe, fmt::format("{} of its image files are not in {}", lost, piece.folder.string()));
}

RunResult join(const Group& group, const Path& destination) {
  RunResult run = group.front().run;
  std::map<std::string, ProbeResult> probes;
  for (const Piece& piece : group) {
    if (run.device.name.empty()) run.device = piece.run.device;
    std::vector<ProbeResult> copied = piece.run.probes;
    parallel_for(copied.size(), [&](std::size_t i) { copy_images(copied[i], piece, destination); });
    for (ProbeResult& probe : copied) {
      // Every shard reports a probe that has vanished. Whatever else repeats a name, a failure is never dropped.
      const auto [place, is_new] = probes.try_emplace(probe.name, probe);
      if (!is_new && is_passing(place->second.status)) place->second = probe;
    }
  }
  for (std::size_t i = 0; run.shard && i < run.shard->whole.size(); ++i) {
    const std::string message = fmt::format("it belongs to shard {}/{}, of which no part has its result",
                                            static_cast<int>(i) % run.shard->count + 1, run.shard->count);
    const std::string& name = run.shard->whole[i];
    probes.emplace(name, ProbeResult{.name = name, .status = Status::missing, .message = message});
  }
  run.shard.reset();
  run.probes.clear();
  for (auto& [name, probe] : probes) run.probes.push_back(std::move(probe));
  return run;
}

std::string column_name(const Group& group, const std::vector<NamedRun>& taken) {
  const Piece& first = group.front();
  const std::string wanted =
      first.name.empty() ? std::filesystem::canonical(first.folder).filename().string() : first.name;
  require_column_name(wanted);
  std::string name = wanted;
  for (int number = 2; std::ranges::count(taken, name, &NamedRun::name) > 0; ++number)
    name = fmt::format("{}-{}", wanted, number);
  return name;
}

// A part may already lie where its column goes, but no other column may be written over it.
void require_own_folder(const Path& destination, const Group& group, const std::vector<Group>& groups) {
  for (const Group& other : groups) {
    for (const Piece& piece : other) {
      if (!lies_in_place(piece, destination)) continue;
      if (&other != &group || piece.is_shard()) {
        fail("merging would overwrite the part {}; choose another OUT_DIR", destination.string());
      }
    }
  }
}

}  // namespace

Path folder_of_part(const std::string& part) {
  const std::string name = name_of_part(part);
  const Path path = name.empty() ? part : part.substr(name.size() + 1);
  return path.filename() == "results.json" ? path.parent_path() / "." : path;
}

RunResult merge_runs(const Path& out_dir, const std::vector<std::string>& parts) {
  std::vector<Group> groups;
  for (const std::string& part : parts) {
    for (Piece& piece : read_pieces(part)) {
      add_inputs(files_of(piece));
      const auto found = std::ranges::find_if(groups, [&](const Group& group) { return belongs_to(piece, group); });
      add_to(found == groups.end() ? groups.emplace_back() : *found, std::move(piece));
    }
  }
  if (groups.size() == 1) return join(groups.front(), out_dir);

  std::vector<NamedRun> runs;
  for (const Group& group : groups) {
    const std::string name = column_name(group, runs);
    require_own_folder(out_dir / name, group, groups);
    require_no_goldens(out_dir / name);
    runs.push_back({name});
  }
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Path folder = out_dir / runs[i].name;
    const bool in_place = lies_in_place(groups[i].front(), folder);
    make_directories(folder);
    if (!in_place) make_way_for_reports(folder);
    runs[i].run = join(groups[i], folder);
    if (!in_place) write_results(folder, runs[i].run);
  }
  return side_by_side(out_dir, runs);
}

}  // namespace lux
