// Holds a device's built-in functions to the table "Precision of GLSL.std.450 Instructions" of the Vulkan
// specification.
#include "luxprobe/vulkan/shaders/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arithmetic_comp.h"
#include "luxprobe/model/vectors.h"
#include "luxprobe/vulkan/inspection.h"
#include "luxprobe/vulkan/pipeline.h"

namespace lux {
namespace {

struct Operation {
  std::int32_t op = 0;
  float x = 0;
  float y = 0;
};

double ulp(double value) { return std::ldexp(1.0, std::max(std::ilogb(value), -126) - 23); }

struct Function {
  const char* name;
  int op;
  std::array<double, 2> x_range;
  std::array<double, 2> y_range;
  double (*exact)(double x, double y);
  const char* bound;
  double (*allowed)(double x, double y, double exact);
};

// acos(x) is defined as atan(sqrt(1 - x * x), x), so the rounding of x * x, grown by the root, adds to atan's error.
double allowed_for_acos(double x, double /*y*/, double exact) {
  return 4096 * ulp(exact) + 0x1p-23 / std::sqrt(1 - x * x);
}

// pow(x, y) is defined as exp2(y * log2(x)).
double allowed_for_pow(double x, double y, double exact) {
  const double exponent = y * std::log2(x);
  const double log_error = x >= 0.5 && x <= 2 ? 0x1p-21 : 3 * ulp(std::log2(x));
  return exact * std::numbers::ln2 * (y * log_error + ulp(exponent)) + (3 + 2 * std::abs(exponent)) * ulp(exact);
}

template <int halves>
double half_ulps(double /*x*/, double /*y*/, double exact) {
  return halves * ulp(exact) / 2;
}
double allowed_for_sine(double /*x*/, double /*y*/, double /*exact*/) { return 0x1p-11; }

const std::array<Function, 7> functions = {{
    {"acos", op_acos, {-1, 1}, {}, [](double x, double) { return std::acos(x); }, "that of atan", allowed_for_acos},
    {"atan", op_atan, {-10, 10}, {}, [](double x, double) { return std::atan(x); }, "4096 ULP", half_ulps<8192>},
    {"sin", op_sin, {-pi, pi}, {}, [](double x, double) { return std::sin(x); }, "2^-11", allowed_for_sine},
    {"cos", op_cos, {-pi, pi}, {}, [](double x, double) { return std::cos(x); }, "2^-11", allowed_for_sine},
    {"pow",
     op_pow,
     {0.01, 1},
     {0.1, 8},
     [](double x, double y) { return std::pow(x, y); },
     "those of exp2, log2",
     allowed_for_pow},
    {"divide", op_divide, {0.1, 1}, {1, 10}, [](double x, double y) { return x / y; }, "2.5 ULP", half_ulps<5>},
    {"inversesqrt",
     op_inversesqrt,
     {1, 16},
     {},
     [](double x, double) { return 1 / std::sqrt(x); },
     "2 ULP",
     half_ulps<4>},
}};

class Calculator {
 public:
  explicit Calculator(const DeviceOptions& options)
      : device_(options),
        layout_(vk::create_layout(device_, {{0}, {1}})),
        pipeline_(vk::create_compute_pipeline(device_, layout_,
                                              vk::create_shader(device_, embedded::arithmetic_comp).get())) {}

  std::vector<float> operator()(std::span<const Operation> operations) const {
    const vk::Buffer input = vk::upload(device_, std::as_bytes(operations), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    const vk::Buffer output =
        vk::host_buffer(device_, operations.size() * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    const vk::DescriptorSet set(device_, layout_);
    set.write(0, input);
    set.write(1, output);
    vk::mark_unwritten(output.mapped);
    device_.submit([&](VkCommandBuffer commands) {
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
      set.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
      vkCmdDispatch(commands, (vk::count_of(operations) - 1) / arithmetic_group_size + 1, 1, 1);
    });
    vk::require_written(output.mapped);
    return {output.as<float>().begin(), output.as<float>().end()};
  }

  float operator()(int op, float x, float y = 0) const { return (*this)(std::array{Operation{op, x, y}})[0]; }

 private:
  vk::Device device_;
  vk::Layout layout_;
  vk::Owned<VkPipeline> pipeline_;
};

FunctionAccuracy measure(const Calculator& calculate, const Function& function) {
  // A Fibonacci lattice covers both arguments evenly.
  constexpr int count = 16384;
  std::vector<Operation> operations;
  for (int i = 0; i < count; ++i) {
    const double x = std::lerp(function.x_range[0], function.x_range[1], (i + 0.5) / count);
    const double y = std::lerp(function.y_range[0], function.y_range[1], std::fmod(i * std::numbers::phi, 1));
    operations.push_back({function.op, static_cast<float>(x), static_cast<float>(y)});
  }
  const std::vector<float> results = calculate(operations);

  FunctionAccuracy accuracy{.function = function.name, .bound = function.bound};
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto [op, x, y] = operations[i];
    const double exact = function.exact(x, y);
    const double error = std::isfinite(results[i]) ? std::abs(results[i] - exact) : std::numeric_limits<float>::max();
    accuracy.absolute_error = std::max(accuracy.absolute_error, error);
    accuracy.relative_error = std::max(accuracy.relative_error, error / std::abs(exact));
    accuracy.share_of_bound = std::max(accuracy.share_of_bound, error / function.allowed(x, y, exact));
  }
  return accuracy;
}

}  // namespace

Arithmetic measure_arithmetic(const DeviceOptions& options) {
  const Calculator calculate(options);
  Arithmetic arithmetic;
  for (const Function& function : functions) arithmetic.functions.push_back(measure(calculate, function));

  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto text = [](float value) { return std::isnan(value) ? "NaN" : fmt::format("{:.4g}", value); };
  arithmetic.special_cases = {
      {"atan(0, 0)", text(calculate(op_atan2, 0, 0)), "0"},
      {"pow(0, 0)", text(calculate(op_pow, 0, 0)), "1"},
      {"acos(1.0001)", text(calculate(op_acos, 1.0001F)), "NaN"},
      {"max(0, NaN)", text(calculate(op_max, 0, nan)), "0"},
      {"clamp(NaN, 0, 1)", text(calculate(op_clamp, nan)), "NaN"},
      {"isnan(NaN)", text(calculate(op_isnan, nan)), "1"},
      {"denormal in: 1e-40 * 1e10", text(calculate(op_multiply, 1e-40F, 1e10F)), "1e-30"},
      {"denormal out: 1e-30 * 1e-10", text(calculate(op_multiply, 1e-30F, 1e-10F)), "1e-40"},
  };
  arithmetic.loop_iterations_asked = 200'000;
  arithmetic.loop_iterations_run =
      static_cast<int>(calculate(op_count_loop, static_cast<float>(arithmetic.loop_iterations_asked), 1));
  return arithmetic;
}

}  // namespace lux
