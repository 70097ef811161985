#include "luxdiff/commands.h"
#include "luxdiff/output.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

// Comes before the comparison, so that however the run ends, an earlier diff image cannot be taken for its own.
void clear_output(const Path& output, std::initializer_list<Path> inputs) {
  std::error_code absent;
  // "absent/../a.png" names no file yet, but will once its folders are made.
  const Path resolved = resolved_path(output, absent);
  for (const Path& input : inputs) {
    if (equivalent(resolved, input, absent))
      fail("the diff image would overwrite {}; give it another name", input.string());
  }
  if (is_directory(resolved, absent)) fail("{} is a folder; for two images, name a PNG file to write", output.string());
  if (is_diff_picture(resolved)) remove_file(resolved);
  // As when `luxdiff *.png` finds three. An empty file is what mktemp leaves.
  if (is_regular_file(resolved, absent) && file_size(resolved) > 0) {
    fail("{} is not a diff image of luxdiff's, and would be overwritten; move it, or name another file",
         output.string());
  }
}

}  // namespace

int diff_files(const DiffRequest& request) {
  const ImageTolerances tolerances = parse_tolerances(request.settings);
  if (request.output) clear_output(*request.output, {request.reference, request.test, tolerances.mask_file});
  const ImageComparison comparison = compare_files(request.reference, request.test, tolerances,
                                                   request.output ? DiffPicture::draw : DiffPicture::skip);

  const Path written = comparison.diff_png.empty() ? Path() : *request.output;
  if (!written.empty()) {
    if (written.has_parent_path()) make_directories(written.parent_path());
    write_file(written, comparison.diff_png);
  }
  if (request.json) {
    fmt::print("{}", pair_json(comparison, written));
  } else {
    const PairOutcome outcome = comparison.same() ? PairOutcome::same : PairOutcome::different;
    fmt::print("{}", pair_text({"", outcome, summarize(comparison), comparison}));
    if (!written.empty()) fmt::print("  diff image: {}\n", printable(written.string()));
  }
  return comparison.same() ? exit_holds : exit_does_not_hold;
}

}  // namespace lux
