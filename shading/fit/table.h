// The fit's result: the coefficients of one polynomial for each parameter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fit/core.h"

namespace lux::fit {

// The coefficient of x^x_power y^y_power in one parameter's polynomial.
struct Term {
  std::size_t parameter;
  int x_power;
  int y_power;
  double coefficient;
};

using Table = std::vector<Term>;

// Every term that `rows` asks for, with each parameter constant at its start.
Table starting_table();

// What each term's coefficient multiplies at a position.
std::vector<double> monomials(const Table& table, Vec2 position);

Parameters look_up(const Table& table, Vec2 position);

// GLSL that sets `variable` to the row whose first component is the parameter `first`: Horner's rule in y, over
// Horner's rule in x.
std::string horner_statements(const Table& table, const Row& row, std::size_t first, std::string_view variable);

// The text of physical/table.glsl.
std::string to_glsl(const Table& table);

}  // namespace lux::fit
