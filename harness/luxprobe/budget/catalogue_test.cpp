// Conventions in a budgets file: read, described and written back.
#include <stdexcept>

#include "luxprobe/budget/catalogue.h"
#include "luxprobe/budget/declared.h"

#include <gmock/gmock.h>

#include "luxprobe/budget/budgets.h"

namespace lux {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Conventions conventions_in(const std::string& lines) {
  return parse_budgets("[conventions]\n" + lines, "mine.toml").conventions;
}

void expect_refused(const std::string& text, const std::string& words) {
  EXPECT_THAT([&] { parse_budgets(text, "mine.toml"); }, ThrowsMessage<std::runtime_error>(HasSubstr(words))) << text;
}

TEST(Catalogue, EveryEntryCanBeDeclaredAndHasWordsOfItsOwn) {
  std::set<std::string> words;
  for (const CatalogueEntry& entry : catalogue()) {
    const Laws laws = conventions_in(std::string(entry.key) + " = '" + std::string(entry.value) + "'").laws;
    EXPECT_EQ(laws, entry.applied_to({})) << entry.value;
    EXPECT_EQ(parse_budgets(with_conventions("", laws, 1), "mine.toml").conventions.laws, laws) << entry.value;
    EXPECT_TRUE(words.insert(describe(entry.applied_to({.exponent = 1}), entry.part)).second) << entry.value;
  }
}

TEST(Catalogue, DescribesWhatDiffersFromTheCore) {
  EXPECT_EQ(describe(core_laws), "the core's conventions");
  EXPECT_EQ(describe(conventions_in("distance = 'softened'\nsoftening = 0.5\ndiffuse = 'burley'\nleast_roughness = 0\n"
                                    "factors = {specular = '1/pi', spot = 2}")
                         .laws),
            "falloff 1/(d^2 + 0.25); Burley diffuse; no least roughness; specular times 1/pi; spot times 2");
}

TEST(Catalogue, FalloffAndConeAreAlsoHandedToTheShader) {
  const Conventions conventions = conventions_in("falloff = 'classic'\ncone = 'linear'\nscale = 'pi'");
  EXPECT_EQ(conventions.laws, (Laws{.falloff = Falloff::classic, .cone = ConeProfile::linear}));
  const Light spot{.type = LightType::spot, .cone = Cone::smoothstep};
  EXPECT_EQ(as_handed_out(spot, conventions.laws).falloff, Falloff::classic);
  EXPECT_EQ(as_handed_out(spot, conventions.laws).cone, Cone::linear);
  EXPECT_EQ(conventions.scale, pi);
  EXPECT_EQ(as_handed_out(spot, conventions_in("cone = 'rim'").laws).cone, spot.cone);
}

TEST(Catalogue, FactorsThatOverlapAreMultiplied) {
  const Laws laws = conventions_in("[conventions.factors]\nspecular = 2\nrect = 3\nrect_specular = 5").laws;
  EXPECT_EQ(laws.factors_of(LightType::rect), (LobeFactors{3, 30}));
  EXPECT_EQ(laws.factors_of(LightType::point), (LobeFactors{1, 2}));
}

TEST(Catalogue, RefusesWhatWouldHaveNoEffectOrNoMeaning) {
  expect_refused("[conventions]\nsoftening = 2", "line 2: 'softening' goes with distance = \"softened\"");
  expect_refused("[conventions]\nfalloff = 'classic'\nleast_distance = 1", "line 3: 'least_distance' goes with");
  expect_refused("[conventions]\nleast_roughness = 2", "must be from 0 to 1");
  expect_refused("[conventions]\nmasking = 'smith'", "choose from correlated, separable");
  expect_refused("[conventions]\nbrdf = 'ggx'", "those are falloff, window, distance");
  expect_refused("[conventions]\nfactors = {sun = 2}", "'sun' is not a key here");
  expect_refused("[conventions]\nfactors = {spot = 0}", "must be above 0");
}

TEST(Bounds, AreALeastAndAGreatest) {
  const Support support = parse_budgets("supports = {distance = [0.1, inf], roughness = [0, 1]}", "mine.toml").support;
  EXPECT_EQ(support.distance.value().low, 0.1);
  EXPECT_EQ(support.roughness.value().high, 1);
  EXPECT_FALSE(support.emitter_size);
  for (const std::string bad : {"1", "[1]", "[2, 1]", "[0, 0]", "[-1, 1]", "[0, nan]", "['0', 1]", "[0, 1, 5]"}) {
    expect_refused("supports.emitter_size = " + bad, "'emitter_size' must be its least and its greatest");
  }
}

TEST(WritingConventions, ReplacesStaleLinesAndKeepsEveryOtherByte) {
  const std::string before =
      "\xEF\xBB\xBF[conventions]  # é\r\n"
      "masking   = 'schlick' # why\r\n"
      "distance = 'softened'\r\n"
      "softening = 1  # metres\r\n"
      "clip = 4\r\n"
      "fresnel='schlick'\r\n"
      "\r\n"
      "[conventions.factors]\r\n"
      "spot = 2\r\n"
      "[limits.a]\r\n"
      "b = 1";
  const Laws laws{.diffuse = DiffuseLaw::burley, .masking = Masking::hammon};
  const std::string after = with_conventions(before, laws, pi);
  EXPECT_EQ(after,
            "\xEF\xBB\xBF[conventions]  # é\r\n"
            "masking   = \"hammon\" # why\r\n"
            "# metres\r\n"
            "clip = 4\r\n"
            "fresnel='schlick'\r\n"
            "diffuse = \"burley\"\r\n"
            "scale = \"pi\"\r\n"
            "\r\n"
            "[limits.a]\r\n"
            "b = 1\r\n");
  EXPECT_EQ(with_conventions(after, laws, pi), after);
}

TEST(WritingConventions, AddsBelowALineThatItRemoves) {
  EXPECT_EQ(with_conventions("[conventions]\ncone = 'linear'", {.f90 = F90::sum}, 1), "[conventions]\nf90 = \"sum\"\n");
}

TEST(WritingConventions, RefusesATableThatItCannotChangeSafely) {
  EXPECT_EQ(with_conventions("conventions = {scale = 2}", {}, 3), "conventions = {scale = 3}");
  for (const std::string text : {"conventions = {scale = 2, clip = 3}", "conventions.clip = 3"}) {
    EXPECT_THAT([&] { with_conventions(text, {.f90 = F90::sum}, 1); },
                ThrowsMessage<std::runtime_error>(HasSubstr("under the header [conventions]")));
  }
}

}  // namespace
}  // namespace lux
