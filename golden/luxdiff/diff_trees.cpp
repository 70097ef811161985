#include <algorithm>

#include "luxdiff/commands.h"
#include "luxdiff/output.h"
#include "luxdiff/tree_report.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/report/reports.h"

namespace lux {

int diff_trees(const DiffRequest& request) {
  for (const Path& folder : {request.reference, request.test}) {
    if (is_regular_file(folder)) fail("{} is a file, and the other a folder; give two of a kind", folder.string());
  }
  const auto out = request.output ? take_report_folder(*request.output, {request.reference, request.test}) : nullptr;
  const ImageTrees trees{request.reference, request.test, ToleranceRules(request.reference, request.settings),
                         request.words};
  const TreeListing listing = list_pairs(trees);
  const std::vector<ImagePair>& pairs = listing.pairs;

  std::vector<PairResult> results(pairs.size());
  RunResult run{.probes = std::vector<ProbeResult>(request.output ? pairs.size() : 0), .title = "luxdiff"};
  {
    ProgressBar progress("Comparing", pairs.size());
    parallel_for(pairs.size(), [&](std::size_t i) {
      results[i] = judge_pair(trees, pairs[i], request.output ? DiffPicture::draw : DiffPicture::skip);
      if (request.output) run.probes[i] = report_pair(*request.output, trees, results[i]);
      if (results[i].comparison) std::string().swap(results[i].comparison->diff_png);  // It is on disk now.
      progress.advance();
    });
  }
  if (request.output) write_reports(*request.output, run);

  if (request.json) {
    fmt::print("{}", trees_json(results, listing.passed_over));
  } else {
    for (const PairResult& result : results) {
      if (result.outcome != PairOutcome::same) fmt::print("{}", pair_text(result));
    }
    fmt::print("{}{}\n", passed_over_text(listing.passed_over), totals_text(results));
    if (request.output) fmt::print("report: {}\n", printable((*request.output / "report.html").string()));
  }

  const auto count = [&](PairOutcome outcome) { return std::ranges::count(results, outcome, &PairResult::outcome); };
  if (const auto first = std::ranges::find(results, PairOutcome::unreadable, &PairResult::outcome);
      first != results.end()) {
    std::fflush(stdout);
    fail("could not judge {} of {} pairs; the first: {}", count(PairOutcome::unreadable), results.size(),
         printable(first->message));
  }
  return count(PairOutcome::same) == std::ssize(results) ? exit_holds : exit_does_not_hold;
}

}  // namespace lux
