#version 450
#extension GL_GOOGLE_include_directive : require
// Applies one built-in function to each pair of arguments.

#include "arithmetic.h"

layout(local_size_x = arithmetic_group_size) in;

struct Operation {
  int op;
  float x;
  float y;
};

layout(binding = 0) readonly buffer Operations { Operation operations[]; };
layout(binding = 1) writeonly buffer Results { float results[]; };

// Sums floats, which a compiler cannot replace by the count, as it could with integers.
float count_loop(float iterations, float step) {
  float sum = 0.0;
  while (sum < iterations) sum += step;
  return sum;
}

float apply(int op, float x, float y) {
  if (op == op_acos) return acos(x);
  if (op == op_atan) return atan(x);
  if (op == op_atan2) return atan(x, y);
  if (op == op_sin) return sin(x);
  if (op == op_cos) return cos(x);
  if (op == op_pow) return pow(x, y);
  if (op == op_divide) return x / y;
  if (op == op_inversesqrt) return inversesqrt(x);
  if (op == op_max) return max(x, y);
  if (op == op_clamp) return clamp(x, 0.0, 1.0);
  if (op == op_multiply) return x * y;
  return isnan(x) ? 1.0 : 0.0;
}

void main() {
  const uint index = gl_GlobalInvocationID.x;
  if (index >= operations.length()) return;
  const Operation operation = operations[index];
  // A software driver runs both sides of a branch with lanes masked, so the other lanes get a loop of no iterations.
  const bool loops = operation.op == op_count_loop;
  const float count = count_loop(loops ? operation.x : 0.0, operation.y);
  results[index] = loops ? count : apply(operation.op, operation.x, operation.y);
}
