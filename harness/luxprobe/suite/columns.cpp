#include "luxprobe/suite/columns.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/golden_image.h"

namespace lux {
namespace {

// Relative to the larger of the two values, or to a thousandth of white: below that, a ratio is only noise.
FrameDrift measure_drift(const RgbImage& first, const RgbImage& other, double exposure) {
  std::vector<double> differences(other.values.size() / 3, 1);
  for (std::size_t pixel = 0; pixel < differences.size() && first.width == other.width && first.height == other.height;
       ++pixel) {
    differences[pixel] = 0;
    for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i) {
      const double a = first.values[i];
      const double b = other.values[i];
      const double difference = std::abs(a - b) / std::max({std::abs(a), std::abs(b), 1e-3 / exposure});
      differences[pixel] = std::max(differences[pixel], std::isfinite(difference) ? difference : 1);
    }
  }
  const auto typical = differences.begin() + std::ssize(differences) * 99 / 100;
  std::ranges::nth_element(differences, typical);
  return {
      .differing_pixels = static_cast<int>(std::ranges::count_if(differences, [](double each) { return each > 1e-3; })),
      .typical = *typical,
      .largest = *std::max_element(typical, differences.end())};
}

void add_drifts(const Path& out_dir, RunResult& joint) {
  using Twin = std::pair<std::string, FrameResult*>;  // With its column.
  std::map<std::pair<std::string, std::string>, std::vector<Twin>> by_name;
  for (ProbeResult& probe : joint.probes) {
    for (FrameResult& frame : probe.frames) {
      frame.drift.reset();
      if (!frame.rendered.values.empty()) by_name[{probe.name, frame.name}].emplace_back(probe.column, &frame);
    }
  }
  std::vector<std::vector<Twin>> groups;
  for (const auto& [name, twins] : by_name) {
    if (twins.size() > 1) groups.push_back(twins);
  }
  parallel_for(groups.size(), [&](std::size_t index) {
    const auto load = [&](const Twin& twin) { return read_rgb(out_dir / twin.second->rendered.values); };
    const std::vector<Twin>& twins = groups[index];
    const RgbImage first = load(twins[0]);
    for (std::size_t i = 1; i < twins.size(); ++i) {
      FrameResult& frame = *twins[i].second;
      frame.drift = measure_drift(first, load(twins[i]), frame.exposure);
      frame.drift->against = twins[0].first;
    }
  });
}

std::string matrix_cell(const ProbeResult& probe) {
  double share = -1;
  for (const CheckResult& check : probe.checks) {
    if (check.status == Status::pass || check.status == Status::fail) share = std::max(share, share_of_limit(check));
  }
  std::string text(status_name(probe.status));
  if (share >= 0)
    text += share < 1 ? fmt::format(" {:.0f}%", 100 * share) : share < 1e6 ? fmt::format(" {:.3g}x", share) : "";
  return text;
}

}  // namespace

void require_column_name(const std::string& name) {
  const bool reserved = name.starts_with("report.") || name.starts_with("results.") || name == "junit.xml";
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos || name != printable(name) ||
      reserved) {
    fail("'{}' cannot name a column, which is also a folder; use a name such as lavapipe-26", printable(name));
  }
}

RunResult side_by_side(const Path& out_dir, const std::vector<NamedRun>& runs) {
  RunResult joint;
  for (const auto& [name, run] : runs) {
    joint.columns.push_back({name, run.device, run.cpu});
    if (run.shard) joint.shard = run.shard;
    for (ProbeResult probe : run.probes) {
      probe.column = name;
      for (std::string* path : image_paths(probe)) *path = name + "/" + *path;
      joint.probes.push_back(std::move(probe));
    }
  }
  add_drifts(out_dir, joint);
  return joint;
}

std::vector<NamedRun> split_columns(const RunResult& joint) {
  std::vector<NamedRun> runs;
  for (const Column& column : joint.columns) {
    RunResult run{.device = column.device, .version = joint.version, .cpu = column.cpu, .shard = joint.shard};
    std::ranges::copy_if(joint.probes, std::back_inserter(run.probes),
                         [&](const ProbeResult& probe) { return probe.column == column.name; });
    for (ProbeResult& probe : run.probes) probe.column.clear();
    runs.push_back({column.name, std::move(run)});
  }
  return runs;
}

std::string describe_matrix(const RunResult& joint) {
  std::map<std::string, std::map<std::string, const ProbeResult*>> rows;
  std::map<std::string, std::size_t> widths;  // By column; "" is that of the probes' names.
  for (const ProbeResult& probe : joint.probes) {
    rows[probe.name][probe.column] = &probe;
    widths[""] = std::max(widths[""], probe.name.size());
    widths[probe.column] = std::max({widths[probe.column], probe.column.size(), matrix_cell(probe).size()});
  }
  std::string text = fmt::format("\n{:<{}}", "", widths[""]);
  for (const Column& column : joint.columns) text += fmt::format("  {:<{}}", column.name, widths[column.name]);
  for (const auto& [name, cells] : rows) {
    text += fmt::format("\n{:<{}}", printable(name), widths[""]);
    for (const Column& column : joint.columns) {
      const auto cell = cells.find(column.name);
      const ProbeResult* probe = cell == cells.end() ? nullptr : cell->second;
      const Color color = probe == nullptr ? Color::dim : is_passing(probe->status) ? Color::green : Color::red;
      text +=
          colored(fmt::format("  {:<{}}", probe == nullptr ? "-" : matrix_cell(*probe), widths[column.name]), color);
    }
  }
  return text + "\nEach figure is the most that any check used of its limit.\n";
}

}  // namespace lux
