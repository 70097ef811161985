#include "fit/solver.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"

namespace lux::fit {
namespace {

using Slope = Eigen::Matrix<double, parameter_count, 1>;

// Pulls each coefficient toward 0, which settles those that the examples leave free.
constexpr double ridge = 1e-5;

// An error's penalty grows with its square until it is this many times what counts as bad, and evenly from there, so
// that a few hopeless cases cannot take over.
constexpr double hopeless = 2;

// An error's size, rounded off to its square below `softness`.
double soft_size(double error, double softness) { return std::sqrt(error * error + softness * softness) - softness; }

double loss_of(const Example& example, int finish, double error, double softness) {
  return soft_size(error * example.weight[finish], softness) +
         hopeless * soft_size(error * example.penalty[finish], hopeless);
}

// The curvature of the parabola that touches that loss at this error.
double stiffness_of(const Example& example, int finish, double error, double softness) {
  const double weight = example.weight[finish];
  const double penalty = example.penalty[finish];
  return weight * weight / std::hypot(error * weight, softness) +
         hopeless * penalty * penalty / std::hypot(error * penalty, hopeless);
}

Vec2 error_of(const Parameters& parameters, const Group& group, const Example& example) {
  return highlight(parameters, example.light, group.surface) - example.truth;
}

double mean_loss(const Table& table, std::span<const Group> groups, double softness) {
  std::vector<double> losses(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) {
    const Parameters parameters = look_up(table, table_position(groups[i].surface));
    for (const Example& example : groups[i].examples) {
      const Vec2 error = error_of(parameters, groups[i], example);
      for (const int finish : {0, 1}) losses[i] += loss_of(example, finish, error[finish], softness);
    }
  });
  double loss = std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(groups.size());
  for (const Term& term : table) loss += 0.5 * ridge * term.coefficient * term.coefficient;
  return loss;
}

// The loss of one group, to second order in its parameters.
struct Bowl {
  Slope gradient = Slope::Zero();
  Eigen::Matrix<double, parameter_count, parameter_count> curvature = decltype(curvature)::Zero();
};

Bowl bowl_of(const Table& table, const Group& group, double softness) {
  const Parameters parameters = look_up(table, table_position(group.surface));
  Bowl bowl;
  for (const Example& example : group.examples) {
    const Vec2 error = error_of(parameters, group, example);
    const auto slopes = highlight_slopes(parameters, example.light, group.surface);
    for (const int finish : {0, 1}) {
      Slope slope;
      std::ranges::transform(slopes, slope.data(), [&](Vec2 each) { return each[finish]; });
      const Slope weighted = slope * stiffness_of(example, finish, error[finish], softness);
      bowl.gradient += weighted * error[finish];
      bowl.curvature.noalias() += weighted * slope.transpose();
    }
  }
  return bowl;
}

// The mean loss, to second order in the table's coefficients. Only the lower triangle is filled.
struct Equations {
  Eigen::VectorXd gradient;
  Eigen::MatrixXd curvature;
};

Equations equations_of(const Table& table, std::span<const Group> groups, double softness) {
  std::vector<Bowl> bowls(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) { bowls[i] = bowl_of(table, groups[i], softness); });

  const auto size = std::ssize(table);
  const auto term = [&](Eigen::Index i) -> const Term& { return table[static_cast<std::size_t>(i)]; };
  const auto parameter = [&](Eigen::Index i) { return static_cast<Eigen::Index>(term(i).parameter); };
  Equations equations{Eigen::VectorXd(size), ridge * Eigen::MatrixXd::Identity(size, size)};
  for (Eigen::Index i = 0; i < size; ++i) equations.gradient[i] = ridge * term(i).coefficient;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const std::vector<double> values = monomials(table, table_position(groups[g].surface));
    const Eigen::Map<const Eigen::VectorXd> monomial(values.data(), size);
    for (Eigen::Index j = 0; j < size; ++j) {
      const double share = monomial[j] / static_cast<double>(groups.size());
      equations.gradient[j] += share * bowls[g].gradient[parameter(j)];
      for (Eigen::Index i = j; i < size; ++i) {
        equations.curvature(i, j) += share * monomial[i] * bowls[g].curvature(parameter(i), parameter(j));
      }
    }
  }
  return equations;
}

Table moved(Table table, const Eigen::VectorXd& step) {
  for (std::size_t i = 0; i < table.size(); ++i) table[i].coefficient += step[static_cast<Eigen::Index>(i)];
  return table;
}

// One step of Levenberg and Marquardt's method, which adapts `damping`. Returns the loss after it.
double improve(Table& table, std::span<const Group> groups, double softness, double& damping) {
  const Equations equations = equations_of(table, groups, softness);
  double loss = mean_loss(table, groups, softness);
  if (!std::isfinite(loss) || !equations.gradient.allFinite()) fail("the highlight is not finite on some example");
  bool improved = false;
  for (int attempt = 0; attempt < 8 && !improved; ++attempt) {
    Eigen::MatrixXd damped = equations.curvature;
    damped.diagonal().array() += damping;
    const Eigen::VectorXd move = damped.llt().solve(-equations.gradient);
    // Reweighting overstates the curvature, so a step that helps is worth repeating.
    for (int repeat = 0; repeat < 4; ++repeat) {
      Table trial = moved(table, move);
      const double trial_loss = mean_loss(trial, groups, softness);
      if (!(trial_loss < loss)) break;
      table = std::move(trial);
      loss = trial_loss;
      improved = true;
    }
    damping = std::clamp(damping * (improved ? 0.3 : 5), ridge, 1.0);
  }
  return loss;
}

}  // namespace

Table solve(std::span<const Group> groups, int steps, const std::function<void(int, double)>& report) {
  Table table = starting_table();
  int step = 0;
  const auto descend = [&](std::span<const Group> some, int last_step, double softness, double damping) {
    for (; step < last_step; softness *= 0.7) report(++step, improve(table, some, std::max(softness, 0.004), damping));
  };
  // A quarter of the groups is enough to find the valley. Low emitters wait until then: from the start, their large
  // errors lead into another valley, where the usual emitters' errors are half as large again.
  std::vector<Group> usual(groups.begin(), groups.begin() + std::ssize(groups) / 4);
  for (Group& group : usual) std::erase_if(group.examples, [](const Example& example) { return example.low; });
  descend(usual, steps / 2, 0.1, 1);
  descend(groups, steps, 0.02, 0.01);
  return table;
}

}  // namespace lux::fit
