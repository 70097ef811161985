#include "fit/table.h"

#include <fmt/core.h>

#include <cmath>

namespace lux::fit {
namespace {

// The coefficients of one power of x and y in a row whose first component is the parameter `first`.
std::string vector_literal(const Table& table, const Row& row, std::size_t first, int x_power, int y_power) {
  std::string components;
  for (const Term& term : table) {
    if (term.parameter < first || term.parameter >= first + row.width) continue;
    if (term.x_power != x_power || term.y_power != y_power) continue;
    components += fmt::format("{}{:.5f}f", components.empty() ? "" : ", ", term.coefficient);
  }
  return fmt::format("vec{}({})", row.width, components);
}

}  // namespace

std::string horner_statements(const Table& table, const Row& row, std::size_t first, std::string_view variable) {
  std::string text;
  for (int y_power = row.degree; y_power >= 0; --y_power) {
    const int x_degree = row.degree - y_power;
    text += fmt::format("  {} = ", variable);
    if (y_power < row.degree) text += fmt::format("{} * y +\n      ", variable);
    text += y_power < row.degree ? "(" + std::string(static_cast<std::size_t>(x_degree - 1), '(') : "";
    for (int x_power = x_degree; x_power >= 0; --x_power) {
      text += vector_literal(table, row, first, x_power, y_power);
      if (x_power < x_degree) text += ")";
      if (x_power > 0) text += " * x +\n      ";
    }
    text += ";\n";
  }
  return text;
}

Table starting_table() {
  Table table;
  std::size_t parameter = 0;
  for (const Row& row : rows) {
    for (std::size_t component = 0; component < row.width; ++component, ++parameter) {
      for (int x = 0; x <= row.degree; ++x) {
        for (int y = 0; x + y <= row.degree; ++y)
          table.push_back({parameter, x, y, x + y == 0 ? row.start[component] : 0});
      }
    }
  }
  return table;
}

std::vector<double> monomials(const Table& table, Vec2 position) {
  std::vector<double> values;
  values.reserve(table.size());
  for (const Term& term : table)
    values.push_back(std::pow(position.x, term.x_power) * std::pow(position.y, term.y_power));
  return values;
}

Parameters look_up(const Table& table, Vec2 position) {
  const std::vector<double> values = monomials(table, position);
  Parameters parameters{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    parameters[table[i].parameter] += static_cast<float>(table[i].coefficient * values[i]);
  }
  return parameters;
}

std::string to_glsl(const Table& table) {
  std::string text = R"(// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;
)";
  std::size_t first = 0;
  for (const Row& row : rows) {
    text += "\n" + horner_statements(table, row, first, fmt::format("fit.{}", row.name));
    first += row.width;
  }
  return text + "  return fit;\n}\n// clang-format on\n\n#endif\n";
}

}  // namespace lux::fit
