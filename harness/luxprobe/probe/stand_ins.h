// Where a user's conventions, or cases that were left out, void a probe's closed forms, their frames are still judged.
#pragma once

#include "luxprobe/probe/notebook.h"

namespace lux {

// By the name of a check.
using BudgetedLimits = std::map<std::string, double>;

// Matches each frame that only void measurements rest on with its truth, under a name that says so.
void add_stand_ins(Notebook& notebook);

// Budgets of luxprobe 0.1 have limits on "CHECK (as a match)". Each becomes a limit on the stand-ins for CHECK's
// frames.
BudgetedLimits with_stand_ins_renamed(const BudgetedLimits& limits, const Notebook& notebook);

}  // namespace lux
