// The three things that luxdiff does. Each prints its result and returns the exit code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "luxprobe/store/trees.h"

namespace lux {

struct DiffRequest {
  Path reference;
  Path test;
  std::optional<Path> output;  // The diff image, or the folder for the reports.
  std::vector<ToleranceSetting> settings;
  std::optional<PairWords> words;
  bool json = false;
};

int diff_files(const DiffRequest& request);
int diff_trees(const DiffRequest& request);

struct ApproveRequest {
  Path reference;
  Path test;
  std::vector<std::string> patterns;
  std::vector<ToleranceSetting> settings;
  std::optional<PairWords> words;
  bool prune = false;
  bool dry_run = false;
};

int approve_images(const ApproveRequest& request);

}  // namespace lux
