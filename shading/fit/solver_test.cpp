#include "fit/solver.h"

#include <gtest/gtest.h>

namespace lux::fit {
namespace {

TEST(Solver, LowersTheLossAndGivesTheSameTableEachTime) {
  std::vector<double> losses;
  const auto fit = [&] {
    return to_glsl(solve(training_set(24), 6, [&](int, double loss) { losses.push_back(loss); }));
  };
  const std::string first = fit();
  EXPECT_LT(losses[2], 0.5 * losses[0]);
  EXPECT_EQ(fit(), first);
}

TEST(Table, IsWrittenByHornersRule) {
  Table table = starting_table();
  for (Term& term : table) term.coefficient = term.x_power + 10 * term.y_power;
  EXPECT_NE(to_glsl(table).find(R"(
  fit.blur = vec2(20.00000f, 20.00000f);
  fit.blur = fit.blur * y +
      (vec2(11.00000f, 11.00000f) * x +
      vec2(10.00000f, 10.00000f));
  fit.blur = fit.blur * y +
      ((vec2(2.00000f, 2.00000f) * x +
      vec2(1.00000f, 1.00000f)) * x +
      vec2(0.00000f, 0.00000f));
)"),
            std::string::npos);
}

}  // namespace
}  // namespace lux::fit
