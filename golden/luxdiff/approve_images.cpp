#include "luxdiff/commands.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/store/approve.h"

namespace lux {

int approve_images(const ApproveRequest& request) {
  const ImageTrees trees{request.reference, request.test, ToleranceRules(request.reference, request.settings),
                         request.words};
  const Approval approval = plan_approval(trees, request.patterns);
  if (!request.dry_run) {
    copy_approved(trees, approval);
    if (request.prune) remove_stale(trees, approval);
  }

  const auto list = [](std::string_view what, const std::vector<std::string>& names) {
    for (const std::string& name : names) fmt::print("{} {}\n", what, printable(name));
  };
  list(request.dry_run ? "would add" : "added", approval.added);
  list(request.dry_run ? "would replace" : "replaced", approval.replaced);
  list(!request.prune ? "stale" : request.dry_run ? "would remove" : "removed", approval.stale);
  list("stale, but kept for another image that links to it:", approval.linked);
  fmt::print("{} new, {} changed, {} unchanged, {} stale{}\n", approval.added.size(), approval.replaced.size(),
             approval.unchanged, approval.stale.size(),
             approval.stale.empty() || request.prune ? "" : " (--prune removes them)");
  return exit_holds;
}

}  // namespace lux
