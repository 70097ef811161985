// The reference plays the faulty shader here, so no device is needed. probes/faults has the same from real shaders.
#include "luxprobe/diagnosis/diagnosis.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <utility>

#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

using Shader = std::function<Rgb(Case, const Rgb& truth)>;

CheckResult diagnosed(LightType type, Output output, const Shader& shader) {
  const auto cases =
      reference::RandomCases(1).take(400, {.type = type, .half_size = {1e-3, 2}, .view_cosine = {0.01, 1}});
  const Question question = question_of("cases", cases, output, 20);
  const Truth truth = truth_on_grid(question, 1);
  Values values;
  for (const std::size_t i : question.covered()) values.push_back(shader(cases[i], truth.value[i]));
  const Frame frame(question, truth, {values});
  const std::array frames{&frame};
  CheckResult check;
  diagnosis::Patient patient{diagnosis::dossier_of(frames, {}, true), std::span(&check, 1)};
  complain(patient.dossier, patient.checks, 0, frames);
  diagnosis::diagnose(std::span(&patient, 1));
  return check;
}

std::string message(LightType type, Output output, const Shader& shader) {
  return diagnosed(type, output, shader).message;
}

Shader times(double factor) {
  return [=](const Case&, const Rgb& truth) { return truth * factor; };
}

TEST(Diagnosis, NamesAConstantFactorAndGuessesOnlyAtAKnownOne) {
  EXPECT_EQ(message(LightType::rect, Output::diffuse, times(pi)),
            "3.1416 times too bright everywhere: a missing 1/pi?");
  EXPECT_EQ(message(LightType::rect, Output::diffuse, times(1 / 3.1)), "3.1 times too dark everywhere");
  EXPECT_EQ(message(LightType::disk, Output::specular, times(1.02)), "1.02 times too bright as a rule");
  EXPECT_EQ(message(LightType::point, Output::diffuse, times(0)), "all black: was the light not loaded?");
}

TEST(Diagnosis, ReproducesAKnownFaultThroughHalfFloatNoise) {
  reference::RandomCases random(2);
  const Shader swapped = [&](Case one, const Rgb&) {
    std::swap(one.light.width, one.light.height);
    return reference::evaluate(one.light, one.surface, {.specular = false}).value.diffuse *
           (1 + random.uniform({-5e-4, 5e-4}));
  };
  EXPECT_EQ(message(LightType::rect, Output::diffuse, swapped), "width and height are swapped");
}

TEST(Diagnosis, FindsWhereAFaultIsConfined) {
  const Shader grazing = [](const Case& one, const Rgb& truth) {
    return truth * (glm::dot(one.surface.normal, one.surface.view) < 0.2 ? 1.5 : 1);
  };
  EXPECT_EQ(message(LightType::point, Output::specular, grazing),
            "1.5 times too bright, only at grazing views (n.v up to 0.2)");
  const Shader small = [](const Case& one, const Rgb& truth) { return one.light.radius < 0.01 ? Rgb(NAN) : truth; };
  EXPECT_TRUE(message(LightType::disk, Output::diffuse, small)
                  .starts_with("NaN or infinite only for small emitters (up to 0.02"));
}

TEST(Diagnosis, OffersNoGuessWhereNothingFits) {
  reference::RandomCases random(3);
  for (const LightType type : {LightType::point, LightType::rect, LightType::tube}) {
    for (const Output output : {Output::diffuse, Output::specular}) {
      EXPECT_EQ(message(type, output, times(1)), "");
      for (const double share : {0.01, 0.1, 1.0}) {
        const Shader noisy = [&](const Case&, const Rgb& truth) {
          return truth * (random.uniform() < share ? random.uniform({0.5, 2}) : 1);
        };
        EXPECT_EQ(message(type, output, noisy), "") << share;
      }
    }
  }
}

TEST(Diagnosis, GivesAWorstCaseThatReplays) {
  const Shader one_wrong = [first = true](const Case&, const Rgb& truth) mutable {
    return truth * (std::exchange(first, false) ? 9.0 : 1.0);
  };
  const CheckResult check = diagnosed(LightType::sphere, Output::diffuse, one_wrong);
  const Case replay = parse_case(check.worst_case).value;
  EXPECT_EQ(check.message, "");
  EXPECT_DOUBLE_EQ(check.worst_pixel.value().measured[0],
                   9 * reference::evaluate(replay.light, replay.surface).value.diffuse.r);
}

}  // namespace
}  // namespace lux
