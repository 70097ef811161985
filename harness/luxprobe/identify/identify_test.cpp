// Identification, with the reference under chosen laws standing in for a shader.
#include "luxprobe/identify/identify.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Names = std::set<std::string>;
using Bend = std::function<void(const Case&, Lighting&)>;

const Support punctual{.lights = Names{"directional", "point", "spot"}};
constexpr Laws like_the_core{.falloff = Falloff::windowed, .cone = ConeProfile::squared};

// Its answers are floats, as a shader's are.
Answerer shader_under(const Laws& laws, double scale = 1, const Bend& bend = {}) {
  return [=](std::span<const Case> cases) {
    std::vector<Lighting> answers;
    for (const Case& one : cases) {
      Lighting answer = reference::evaluate(one.light, one.surface, {.laws = laws}).value;
      if (bend) bend(one, answer);
      answers.push_back({glm::vec3(scale * answer.diffuse), glm::vec3(scale * answer.specular)});
    }
    return answers;
  };
}

std::vector<LawPart> not_found(const Identification& result) {
  std::vector<LawPart> parts;
  for (const PartFinding& part : result.parts) {
    if (!part.found) parts.push_back(part.part);
  }
  return parts;
}

std::vector<std::string> faults_of(const Identification& result) {
  std::vector<std::string> words(result.faults.size());
  std::ranges::transform(result.faults, words.begin(), &Fault::words);
  return words;
}

// Where the laws leave nothing to the light's own fields, so that two spellings of them compare equal.
Laws in_full(Laws laws) {
  laws = spelt_out(laws);
  if (!laws.least_penumbra) laws.least_penumbra = laws.falloff == Falloff::gltf ? 1e-3 : 1e-4;
  laws.falloff.reset();
  if (laws.emitter_window == RangeWindow::none) laws.emitter_range = core_laws.emitter_range;
  for (const CatalogueNumber& number : catalogue_numbers()) {
    if (!number.matters(laws)) number.set(laws, 1);
  }
  return laws;
}

Laws random_laws(reference::RandomCases& random) {
  Laws laws;
  for (const CatalogueEntry& entry : catalogue()) {  // The nth entry of a part is kept with a chance of 1 in n.
    if (random.uniform() * static_cast<double>(&entry - catalogue(entry.part).data() + 1) < 1) entry.apply(laws);
  }
  laws.sky_diffuse = core_laws.sky_diffuse;
  laws.sky_lobe = core_laws.sky_lobe;
  laws.least_distance = random.one_of({0.0, 1e-4, 0.01, 0.035, 0.1});
  laws.softening = random.one_of({0.01, 0.25, 1.0, 3.0});
  laws.exponent = random.one_of({1.0, 1.7, 2.5});
  laws.rim_exponent = random.one_of({0.5, 1.0, 2.0, 12.0});
  laws.least_penumbra = random.one_of({0.0, 1e-5, 1e-4, 1e-3, 0.02});
  laws.least_roughness = random.one_of({0.0, 0.02, 0.045, 0.0525, 0.089, 0.3});
  if (laws.fresnel == Fresnel::none) {  // F is then f0, so F90 has no effect, and three diffuse laws are one.
    laws.f90 = F90::one;
    laws.diffuse = std::min(laws.diffuse, DiffuseLaw::less_fresnel_vh);
  }
  return laws;
}

TEST(Identify, FindsAnyCombinationOfEntriesAndNumbers) {
  reference::RandomCases random(3);
  for (int i = 0; i < 24; ++i) {
    const Laws laws = random_laws(random);
    const double scale = random.one_of({1.0, pi, 1 / pi, 0.00125, 683.0});
    const Support support{.lights = Names{"spot", "tube"}};
    const Identification result = identify(shader_under(laws, scale), support, {});
    EXPECT_EQ(describe(in_full(result.laws)), describe(in_full(laws))) << i;
    EXPECT_EQ(result.scale, scale) << i;
    EXPECT_THAT(faults_of(result), IsEmpty()) << i;
    EXPECT_TRUE(result.is_whole()) << i;
  }
}

TEST(Identify, DeclaresNothingForAShaderThatReadsEachLightsFalloffAndCone) {
  const Identification result = identify(shader_under({}), std::nullopt, {});
  EXPECT_TRUE(result.is_whole());
  EXPECT_EQ(result.laws, core_laws);
  EXPECT_EQ(result.support.lights.value().size(), light_types.size());
  EXPECT_THAT(result.support.without, IsEmpty());
}

TEST(Identify, HandsOnlyTheFirstFalloffToAShaderThatLacksAnother) {
  const auto no_classic = [](const Case& one, Lighting& answer) {
    if (one.light.falloff == Falloff::classic) answer = {};
  };
  const Identification result = identify(shader_under({}, 1, no_classic), punctual, {});
  EXPECT_TRUE(result.is_whole());
  EXPECT_EQ(result.laws, (Laws{.falloff = Falloff::windowed}));
}

TEST(Identify, ProposesTheLightsAndLobesThatAreAnswered) {
  const Answerer points_only = [](std::span<const Case> asked) {
    std::vector<Case> cases(asked.begin(), asked.end());
    for (Case& one : cases)
      one.light = {.position = is_placed(one.light.type) ? one.light.position : Vec3(0),
                   .intensity = one.light.intensity,
                   .color = one.light.color,
                   .range = one.light.range};
    return shader_under({}, 1, [](const Case&, Lighting& answer) { answer.specular = Rgb(0); })(cases);
  };
  const Identification result = identify(points_only, std::nullopt, {});
  EXPECT_EQ(result.support.lights, Names{"point"});
  EXPECT_EQ(result.support.lobes, Names{"diffuse"});
  EXPECT_TRUE(result.is_whole());
  EXPECT_THAT(faults_of(identify(points_only, Support{.lights = Names{"point"}}, {})),
              ElementsAre(HasSubstr("point specular is black")));
}

TEST(Identify, NeedsOnlyOneLobeOfOneLight) {
  const auto found = [](const Laws& laws, const Support& support) {
    const Identification result = identify(shader_under(laws, pi), support, {});
    EXPECT_TRUE(result.is_whole());
    EXPECT_EQ(result.scale, pi);
    EXPECT_EQ(describe(result.laws), describe(laws));
  };
  found({.diffuse = DiffuseLaw::burley, .least_roughness = 0.1}, {.lights = Names{"rect"}, .lobes = Names{"diffuse"}});
  found({.diffuse = DiffuseLaw::less_fresnel_vh, .fresnel = Fresnel::spherical_gaussian, .f90 = F90::green},
        {.lights = Names{"directional"}, .lobes = Names{"diffuse"}});
  found({.masking = Masking::hammon, .f90 = F90::sum, .emitter_range = RangeOrigin::centre},
        {.lights = Names{"sphere"}, .lobes = Names{"specular"}});
  found({.masking = Masking::schlick}, {.lights = Names{"disk"}, .without = {"zero_size"}});
  found({}, {.lights = Names{"ambient"}});
}

TEST(Identify, StaysWithinTheDeclaredBounds) {
  const auto outside = [](const Case& one, Lighting& answer) {
    const double metres = glm::distance(one.light.position, one.surface.position);
    if (metres < 5 || metres > 50 || one.surface.roughness < 0.3) answer = {Rgb(NAN), Rgb(NAN)};
  };
  const Laws laws{.falloff = Falloff::gltf, .masking = Masking::separable};
  const Support support{.lights = Names{"point"}, .distance = Bounds{5, 50}, .roughness = Bounds{0.3, 1}};
  const Identification result = identify(shader_under(laws, 1, outside), support, {});
  EXPECT_TRUE(result.is_whole());
  EXPECT_EQ(result.laws, laws);
}

// Each of these bends one part out of the catalogue. That part is not guessed at, and all the others are still found.
TEST(Identify, LeavesOutOnlyThePartThatFollowsNoEntry) {
  const auto metres = [](const Case& one) { return glm::distance(one.light.position, one.surface.position); };
  const auto both = [](Lighting& answer, double factor) {
    answer = {answer.diffuse * factor, answer.specular * factor};
  };
  const auto cosine = [](const Case& one) {
    const Light& light = one.light;
    const Vec3 toward = light.type == LightType::directional ? -light.direction : light.position - one.surface.position;
    return glm::dot(one.surface.normal, glm::normalize(toward));
  };
  const std::pair<LawPart, Bend> bends[] = {
      {LawPart::distance,
       [&](const Case& one, Lighting& answer) {
         both(answer, is_punctual(one.light.type) ? 1 / (1 + 0.01 * metres(one)) : 1);
       }},
      {LawPart::window,
       [&](const Case& one, Lighting& answer) {
         if (is_punctual(one.light.type)) both(answer, 1 - 0.02 * metres(one) / one.light.range.value_or(INFINITY));
       }},
      {LawPart::cone,
       [&](const Case& one, Lighting& answer) {
         both(answer, one.light.type == LightType::spot ? 1 + 1e-4 * one.light.outer_degrees : 1);
       }},
      {LawPart::diffuse, [&](const Case& one, Lighting& answer) { answer.diffuse *= 1 - 0.01 * cosine(one); }},
      {LawPart::masking, [&](const Case& one, Lighting& answer) { answer.specular *= 1 - 0.01 * (1 - cosine(one)); }}};
  Laws laws = like_the_core;
  laws.f90 = F90::mean;
  for (const auto& [part, bend] : bends) {
    const Identification result = identify(shader_under(laws, pi, bend), punctual, {});
    EXPECT_THAT(not_found(result), ElementsAre(part));
    EXPECT_THAT(faults_of(result), IsEmpty());
    EXPECT_FALSE(result.is_whole());
    EXPECT_EQ(result.laws.f90, F90::mean);
    EXPECT_EQ(result.scale, pi);
  }
}

TEST(Identify, NamesAFaultThatNoTrialWasMeantFor) {
  const auto dimmed = [](const Case& one, Lighting& answer) {
    if (one.light.color.r == 0) answer.specular *= 0.99;
  };
  const Identification result = identify(shader_under({}, 1, dimmed), Support{.lights = Names{"point"}}, {});
  EXPECT_THAT(not_found(result), IsEmpty());
  EXPECT_THAT(faults_of(result), ElementsAre(HasSubstr("point specular is 1% off")));
}

TEST(Identify, FindsEveryPartPastIsolatedNaNsAndReportsThem) {
  const auto head_on = [](const Case& one, Lighting& answer) {
    if (one.surface.view == one.surface.normal || one.surface.roughness == 0) answer.specular = Rgb(NAN);
  };
  const Laws laws{.masking = Masking::hammon, .least_roughness = 0};
  const Identification result = identify(shader_under(laws, 1, head_on), Support{.lights = Names{"point"}}, {});
  EXPECT_EQ(result.laws, laws);
  EXPECT_THAT(faults_of(result), ElementsAre(HasSubstr("point specular is NaN")));
}

TEST(Identify, ReportsAFactorOnSomeOfTheLightAndDeclaresNone) {
  Laws laws;
  for (LobeFactors& factors : laws.factors) factors.specular = 1 / pi;
  const Identification result = identify(shader_under(laws), punctual, {});
  EXPECT_THAT(faults_of(result), ElementsAre(HasSubstr(R"(factors = { specular = "1/pi" })")));
  EXPECT_EQ(result.laws, core_laws);
  EXPECT_EQ(result.scale, 1);
  EXPECT_EQ(identify(shader_under(laws), punctual, {.laws = laws}).laws, laws);
  EXPECT_EQ(identify(shader_under({}), punctual, {.laws = laws}).laws, core_laws);
}

TEST(Identify, ReplacesWhatIsStaleAndKeepsWhatItCannotJudge) {
  const Conventions declared{.laws = {.cone = ConeProfile::linear, .diffuse = DiffuseLaw::burley}, .scale = 2};
  const Identification result = identify(shader_under({}), Support{.lights = Names{"point"}}, declared);
  EXPECT_EQ(result.laws, (Laws{.cone = ConeProfile::linear}));
  EXPECT_EQ(result.scale, 1);
}

TEST(Identify, FindsNothingInABlackShader) {
  const Identification result = identify(shader_under({}, 0), std::nullopt, {});
  EXPECT_FALSE(result.is_whole());
  EXPECT_FALSE(result.support.lights);
}

// The reference, with each case's light changed first.
Identification identify_changed(const std::function<void(Light&)>& change) {
  const Answerer changed = [&](std::span<const Case> asked) {
    std::vector<Case> cases(asked.begin(), asked.end());
    for (Case& one : cases) change(one.light);
    return shader_under({})(cases);
  };
  return identify(changed, std::nullopt, {});
}

void make_a_point(Light& light) {
  if (!is_placed(light.type)) light.position = Vec3(0);
  if (!is_punctual(light.type)) light.falloff = Falloff::gltf;
  light.type = LightType::point;
}

TEST(Identify, KeepsASpotThatIgnoresItsConeAndNoLightThatFallsThroughToAPoint) {
  const Identification result = identify_changed([](Light& light) {
    if (light.type != LightType::directional) make_a_point(light);
  });
  EXPECT_EQ(result.support.lights, punctual.lights);
  EXPECT_FALSE(result.is_whole());
}

TEST(Identify, KeepsALightOrAFeatureThatIsTooWrongToRecognise) {
  const Identification result = identify_changed([](Light& light) {
    if (light.type == LightType::sphere) light.radius = 0.1;
    if (light.type == LightType::tube) light.color = Rgb(0);
    if (is_flat(light.type) && light.two_sided) light.color *= 0.3;
  });
  EXPECT_EQ(result.support.lights, (Names{"ambient", "directional", "disk", "point", "rect", "sphere", "spot"}));
  EXPECT_FALSE(result.support.without.contains("two_sided"));
  EXPECT_FALSE(result.is_whole());
}

TEST(Identify, LeavesOutTwoSidedOnlyIfNoShapeHasIt) {
  EXPECT_EQ(identify_changed([](Light& light) { light.two_sided = false; }).support.without, Names{"two_sided"});
  const auto not_of_disks = [](Light& light) { light.two_sided = light.two_sided && light.type == LightType::rect; };
  EXPECT_THAT(identify_changed(not_of_disks).support.without, IsEmpty());
}

}  // namespace
}  // namespace lux
