// Fits the table of taps by Adam (Kingma and Ba 2015), on random views and roughnesses between its nodes. The table
// starts coarse and is refined twice, so that each tap keeps one role from node to node and can be interpolated.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "fit/taps/lobe_error.h"
#include "luxprobe/base/command_line.h"
#include "luxprobe/reference/random_cases.h"

namespace lux::fit {
namespace {

struct TapTable {
  int views = 0;
  int roughnesses = 0;
  std::vector<Taps> nodes = std::vector<Taps>(static_cast<std::size_t>(views * roughnesses));

  // The four nodes about a position, with their shares.
  std::array<std::pair<std::size_t, float>, 4> about(const Vec2& position) const {
    const Vec2 place = position * Vec2(views - 1, roughnesses - 1);
    const glm::ivec2 cell = glm::min(glm::ivec2(place), glm::ivec2(views - 2, roughnesses - 2));
    const glm::vec2 part = place - Vec2(cell);
    const int cell_index = cell.y * views + cell.x;
    const auto low = static_cast<std::size_t>(cell_index);
    const std::size_t high = low + static_cast<std::size_t>(views);
    return {{{low, (1 - part.x) * (1 - part.y)},
             {low + 1, part.x * (1 - part.y)},
             {high, (1 - part.x) * part.y},
             {high + 1, part.x * part.y}}};
  }
};

void add(Taps& sum, const Taps& taps, float share) {
  for (std::size_t row = 0; row < sum.size(); ++row) {
    for (std::size_t field = 0; field < tap_field_count; ++field) sum[row][field] += share * taps[row][field];
  }
}

Taps look_up(const TapTable& table, const Vec2& position) {
  Taps taps{};
  for (const auto& [node, share] : table.about(position)) add(taps, table.nodes[node], share);
  return taps;
}

// Taps on both sides of the mirror direction, which are wider and lighter the farther out they lie.
TapTable first_guess() {
  constexpr int singles = gpu::LUX_TAP_ROWS - gpu::LUX_TAP_PAIRS;
  TapTable table{(gpu::LUX_TAP_VIEWS + 3) / 4, (gpu::LUX_TAP_ROUGHNESSES + 3) / 4};
  for (std::size_t node = 0; node < table.nodes.size(); ++node) {
    const float spread = node % static_cast<std::size_t>(table.views) == 0 ? 0 : 1;
    for (int row = 0; row < gpu::LUX_TAP_ROWS; ++row) {
      const bool is_pair = row < gpu::LUX_TAP_PAIRS;
      const float place = is_pair ? (static_cast<float>(row) + 0.5F) / gpu::LUX_TAP_PAIRS
                                  : (static_cast<float>(row - gpu::LUX_TAP_PAIRS) + 0.5F) / singles;
      const float out = (is_pair ? 2.0F : 1.5F) * (2 * place - 0.8F);
      const float weight = (is_pair ? 0.5F : 1.0F) / (1 + out * out);
      table.nodes[node][static_cast<std::size_t>(row)] = {spread * out, (is_pair ? -1.5F : 0.5F) - std::abs(out),
                                                          weight, weight, is_pair ? spread : 0};
    }
  }
  return table;
}

TapTable refined(const TapTable& coarse) {
  TapTable fine{2 * coarse.views - 1, 2 * coarse.roughnesses - 1};
  for (int node = 0; node < std::ssize(fine.nodes); ++node) {
    const glm::ivec2 place(node % fine.views, node / fine.views);
    fine.nodes[static_cast<std::size_t>(node)] =
        look_up(coarse, Vec2(place) / Vec2(fine.views - 1, fine.roughnesses - 1));
  }
  return fine;
}

// Inverts lux_tap_table_position.
double cos_view_at(double position) {
  float low = gpu::LUX_MIN_COS_VIEW;
  float high = 1;
  for (int i = 0; i < 24; ++i) {
    const float middle = (low + high) / 2;
    (gpu::lux_tap_table_position(middle, std::sqrt(1 - middle * middle), 0).x > position ? low : high) = middle;
  }
  return low;
}

// From one sample in each cell. Returns their mean error under a sun.
double gather_slopes(const TapTable& table, reference::RandomCases& random, std::vector<Taps>& slopes) {
  const glm::ivec2 cells(table.views - 1, table.roughnesses - 1);
  double error = 0;
  for (int cell = 0; cell < cells.x * cells.y; ++cell) {
    const Vec2 within{random.uniform(), random.uniform()};
    const Vec2 jitter{random.uniform(), random.uniform()};
    Vec2 position = (Vec2(glm::ivec2(cell % cells.x, cell / cells.x)) + within) / Vec2(cells);
    position.y = std::max(position.y, double{gpu::LUX_MIN_ROUGHNESS});
    const LobeError one = lobe_error(look_up(table, position), cos_view_at(position.x), position.y, jitter);
    for (const auto& [node, share] : table.about(position)) add(slopes[node], one.slopes, share);
    error += one.under_a_sun;
  }
  return error / (cells.x * cells.y);
}

// Weights change by a factor, and so stay positive; so, nearly, do offsets far out in the lobe's tail.
float stride_of(std::size_t field, float value) {
  if (field == level) return 2;
  return field == white || field == grazing ? 2 * value : std::sqrt(0.25F + value * value);
}

double descend(TapTable& table, int steps, float first_rate, reference::RandomCases& random) {
  std::vector<Taps> means(table.nodes.size());
  std::vector<Taps> squares(table.nodes.size());
  double error = 0;
  for (int step = 0; step < steps; ++step) {
    std::vector<Taps> slopes(table.nodes.size());
    error = std::lerp(error, gather_slopes(table, random, slopes), 0.02);
    const float rate = first_rate * (1 - static_cast<float>(step) / static_cast<float>(steps));
    const float memory = std::max(0.01F, 1 / static_cast<float>(step + 1));
    for (std::size_t node = 0; node < table.nodes.size(); ++node) {
      // Seen head on, a lobe has no plane of incidence, so its taps must stay concentric.
      const bool head_on = node % static_cast<std::size_t>(table.views) == 0;
      for (std::size_t i = 0; i < gpu::LUX_TAP_ROWS * std::size_t{tap_field_count}; ++i) {
        const std::size_t row = i / tap_field_count;
        const std::size_t field = i % tap_field_count;
        if (head_on && (field == along || field == across)) continue;
        float& value = table.nodes[node][row][field];
        const float slope = slopes[node][row][field] * stride_of(field, value);
        const float mean = means[node][row][field] = std::lerp(means[node][row][field], slope, 0.1F);
        const float square = squares[node][row][field] = std::lerp(squares[node][row][field], slope * slope, memory);
        value -= rate * stride_of(field, value) * mean / (std::sqrt(square) + 1e-4F);
        if (field == white || field == grazing) value = std::max(value, 1e-4F);
      }
    }
  }
  return error;
}

std::string to_header(const TapTable& table) {
  std::string text = R"(// Written by luxfit_taps; do not edit. To rebuild it: cmake --build build --target tap_table
#pragma once

namespace lux {

// By roughness, then view, then row: along, level, white, grazing and across. See luxprobe/environment/taps.glsl.
// clang-format off
inline constexpr double tap_table[][5] = {
)";
  for (const Taps& taps : table.nodes) {
    for (std::size_t row = 0; row < taps.size(); ++row) {
      text += fmt::format("{{{:.4g}}},{}", fmt::join(taps[row], ","), row % 3 == 2 ? "\n" : "");
    }
  }
  return text + "};\n// clang-format on\n\n}  // namespace lux\n";
}

struct Options {
  Path output;
  int steps = 1000;
};

void declare(Command command) {
  Options& options = command.options<Options>();
  command.add("TABLE.h", options.output, "The file to write").required();
  command.add("--steps N", options.steps, "How many steps to take on each grid").between(1, 1'000'000);
  command.action([&options] {
    reference::RandomCases random(1);
    TapTable table = first_guess();
    for (const float rate : {0.03F, 0.02F, 0.01F}) {
      const double error = descend(table, options.steps, rate, random);
      fmt::print(stderr, "{} x {} nodes: {:.2f}% under a sun\n", table.views, table.roughnesses, 100 * error);
      if (table.views < gpu::LUX_TAP_VIEWS) table = refined(table);
    }
    write_file(options.output, to_header(table));
    return 0;
  });
}

}  // namespace
}  // namespace lux::fit

int main(int argc, char** argv) {
  return lux::run_program({"luxfit_taps", "Fits the taps of the environment's highlight to the reference.",
                           "luxfit_taps shading/luxprobe/lights/tap_table.h"},
                          argc, argv, lux::fit::declare);
}
