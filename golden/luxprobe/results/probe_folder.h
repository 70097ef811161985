// OUT_DIR/NAME, where one probe keeps its frames and its result.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

Path result_file(const Path& out_dir, const std::string& probe);

// What such a folder has in place of that file when it holds approved images.
inline constexpr const char* approved_record = "approved.json";

// Refuses a folder of approved images, which a run's frames would overwrite and then match.
void require_no_goldens(const Path& out_dir, const std::string& probe);

// Removes the probe's earlier files, so that none is taken for the next run's. Refuses if one of them is an input, or
// is now the user's: a probe in another language would overwrite it without asking.
void make_way_for_probe(const Path& out_dir, const std::string& probe);

// The run in a file that is laid out as we write results; none for any other file.
std::optional<RunResult> read_if_results(const Path& file);

// The images that a result lists under `out_dir`, less those of its frames that are no longer of the format and size
// that it says.
std::vector<Path> images_as_listed(const Path& out_dir, ProbeResult probe);

// The paths of all of a probe's image files, which may be changed.
std::vector<std::string*> image_paths(ProbeResult& probe);

// Where the approved image of a changed frame is copied, for the report.
ImageFiles approved_copy(const FrameResult& frame);

// Whether a path in a probe's result is spelled PROBE/..., so that it keeps its meaning under any other folder.
bool in_own_folder(const Path& path, const std::string& probe);

}  // namespace lux
