#include "luxprobe/fit/solver.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <numeric>

#include "luxprobe/support/parallel.h"

namespace lux::fit {
namespace {

using Slope = Eigen::Matrix<double, parameter_count, 1>;

// Pulls each coefficient toward 0, which settles those that the examples leave free.
constexpr double ridge = 1e-5;

// An error's size, rounded off to its square below `softness`.
double soft_size(double error, double softness) { return std::sqrt(error * error + softness * softness) - softness; }

double loss_of(const Example& example, int finish, double error, double softness) {
  return soft_size(error * example.weight[finish], softness) + soft_size(error * example.penalty[finish], 1);
}

// The curvature of the parabola that touches that loss at this error.
double stiffness_of(const Example& example, int finish, double error, double softness) {
  const double weight = example.weight[finish];
  const double penalty = example.penalty[finish];
  return weight * weight / std::hypot(error * weight, softness) + penalty * penalty / std::hypot(error * penalty, 1);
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

}  // namespace

Table solve(std::span<const Group> all_groups, int steps, const std::function<void(int, double)>& report) {
  Table table = starting_table();
  double damping = 1;
  for (int step = 0; step < steps; ++step) {
    // A quarter of the groups is enough to find the valley, and the rest only settle the place in it.
    const std::span groups = all_groups.first(3 * step < 2 * steps ? all_groups.size() / 4 : all_groups.size());
    const double softness = std::max(0.1 * std::pow(0.7, step), 0.004);
    const Equations equations = equations_of(table, groups, softness);
    double loss = mean_loss(table, groups, softness);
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
      damping = improved ? std::max(0.3 * damping, ridge) : 5 * damping;
    }
    report(step + 1, loss);
  }
  return table;
}

}  // namespace lux::fit
