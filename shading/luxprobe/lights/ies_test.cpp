#include "luxprobe/lights/ies.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/photometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view clean_ies =
    "IESNA:LM-63-2002\n[TEST] made up\nTILT=NONE\n1 2400 2 3 1 1 2 0 0 0\n0.5 7 30\n0 45 90\n0\n100 50.5 20\n";

std::string replaced(std::string_view whole, std::string_view from, std::string_view to) {
  std::string text(whole);
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
  return text;
}

// Its candela at the one horizontal angle listed first are 1, at the second 2, and so on.
Profile with_horizontals(const std::vector<double>& angles, int type = 1) {
  std::string text = fmt::format("TILT=NONE\n1 -1 1 2 {} {} 2 0 0 0 1 1 0 0 90", angles.size(), type);
  for (const double angle : angles) text += fmt::format(" {}", angle);
  for (std::size_t i = 1; i <= angles.size(); ++i) text += fmt::format(" {0} {0}", i);
  return parse_ies(text, "a.ies");
}

std::vector<double> slices_of(const Profile& profile) {
  std::vector<double> slices;
  for (std::size_t h = 0; h < profile.horizontal.size(); ++h) slices.push_back(profile.at(h, 0));
  return slices;
}

TEST(Ies, FilesAsMakersWriteThemGiveTheCleanFilesCandela) {
  const std::pair<const char*, const char*> changes[] = {{"\n", "\r\n"},
                                                         {"\n", "\r"},
                                                         {"\n", " \n\n"},
                                                         {"0 45 90", "0,45, 90,"},
                                                         {" 50.5 ", "\t+5.05E+01\n"},
                                                         {"IESNA:",
                                                          "\xEF\xBB\xBF"
                                                          "IESNA: "},
                                                         {"made up", "Lumi\xE8re TILT=5"},
                                                         {"TILT=NONE", "tilt = none"},
                                                         {"TILT=NONE", "TILT=lamp.tlt"},
                                                         {"TILT=NONE", "TILT=INCLUDE\n1\n2\n0 90\n1 0.9"},
                                                         {"2400", "-1"},
                                                         {"IESNA:LM-63-2002", "IES:LM-63-2019"},
                                                         {" 20\n", " 20\nEND\n\x1A"}};
  for (const auto& [from, to] : changes) {
    const Profile profile = parse_ies(replaced(clean_ies, from, to), "a.ies");
    EXPECT_THAT(profile.candela, ElementsAre(100, 50.5, 20, 100, 50.5, 20)) << to;
  }
}

TEST(Ies, TheSecondFactorCountsOnlyBefore1995) {
  for (const char* heading : {"IESNA91", "A lamp of 1986"}) {
    EXPECT_EQ(parse_ies(replaced(clean_ies, "IESNA:LM-63-2002", heading), "a.ies").at(0, 0), 700);
  }
  EXPECT_EQ(parse_ies(replaced(clean_ies, "2002", "1995"), "a.ies").at(0, 0), 100);
}

TEST(Ies, SymmetriesAreWrittenOut) {
  EXPECT_THAT(slices_of(with_horizontals({0, 30, 90})), ElementsAre(1, 2, 3, 2, 1, 2, 3, 2, 1));
  EXPECT_THAT(with_horizontals({0, 30, 90}).horizontal, ElementsAre(0, 30, 90, 150, 180, 210, 270, 330, 360));
  EXPECT_THAT(slices_of(with_horizontals({0, 60, 180})), ElementsAre(1, 2, 3, 2, 1));
  EXPECT_THAT(slices_of(with_horizontals({90, 180, 270})), ElementsAre(2, 1, 2, 3, 2));
  EXPECT_THAT(slices_of(with_horizontals({-90, 0, 90})), ElementsAre(2, 3, 2, 1, 2));
  EXPECT_THAT(slices_of(with_horizontals({0, 120, 240})), ElementsAre(1, 2, 3, 1));
  EXPECT_THAT(slices_of(with_horizontals({0, 180, 360})), ElementsAre(1, 2, 3));
  EXPECT_THAT(slices_of(with_horizontals({60, 180, 300})), ElementsAre(2, 1, 2, 3, 2));
  EXPECT_THAT(with_horizontals({0, 40}, 2).horizontal, ElementsAre(-40, 0, 40));
}

TEST(Ies, WhatCannotBeReadIsRefusedByItsCause) {
  const std::array<const char*, 3> faults[] = {{" 20\n", "", "cut short: it ends within its 3 candela values"},
                                               {" 20\n", " 20 5", "more numbers than 3 vertical"},
                                               {".", ",", "a decimal takes a point"},
                                               {"50.5", "5O", "line 8: \"5O\" is not a number"},
                                               {"50.5", "nan", "not a number"},
                                               {"50.5", "-50", "cannot be negative"},
                                               {"3 1 1 2", "3 1 3 2", "type A"},
                                               {"3 1 1 2", "1e9 1 1 2", "number of vertical angles"},
                                               {"0 45 90", "0 90 45", "must rise, but 45 follows 90"},
                                               {"0 45 90", "0 45 190", "within 0 to 180"},
                                               {"100 50.5 20", "0 0 0", "values are 0"},
                                               {"TILT=NONE", "", "no TILT= line"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(error_of([&] { parse_ies(replaced(clean_ies, fault[0], fault[1]), "a.ies"); }), HasSubstr(fault[2]));
  }
  EXPECT_THAT(error_of([] { parse_ies("A maker\r\n1\r\n1\r\n24\r\n15\r\n37\r\n5\r\n", "a.ldt"); }),
              HasSubstr("EULUMDAT"));
  EXPECT_THAT(error_of([] { with_horizontals({0, 10, 20}); }), HasSubstr("run from 0 to 20"));
}

TEST(Ies, WhatIsWrittenIsReadBack) {
  const Profile profile = with_horizontals({0, 22.5, 90});
  const Profile again = parse_ies(format_ies(profile), "b.ies");
  EXPECT_EQ(std::tie(again.vertical, again.horizontal, again.candela),
            std::tie(profile.vertical, profile.horizontal, profile.candela));
}

TEST(Ies, LumensAreTheIntegralOfTheCandela) {
  const auto lumens_of = [](const char* table) {
    return photometry_of(std::make_shared<const Profile>(parse_ies(std::string("TILT=NONE\n1 -1 1 ") + table, "")))
        .lumens;
  };
  EXPECT_NEAR(lumens_of("2 1 1 2 0 0 0 1 1 0  0 180  0  3 3"), 12 * pi, 1e-12);
  EXPECT_NEAR(lumens_of("2 1 1 2 0 0 0 1 1 0  0 90  0  1 0"), 2 * pi - 4, 1e-12);
  EXPECT_NEAR(lumens_of("2 2 2 2 0 0 0 1 1 0  -90 90  0 30  1 1 1 1"), pi, 1e-12);
}

TEST(LightFiles, APathIsRelativeToItsFolderAndIsReadOnce) {
  const ScratchDir folder;
  folder.write("lamp.ies", std::string(clean_ies));
  int reads = 0;
  LightFiles files(folder.path(), [&](const Path& file) {
    ++reads;
    return LightImage{2, 1, {{-1, 2, 3}, {file.stem() == "nan" ? NAN : 3, 0, 1}}};
  });
  const auto parsed = [&](const char* json) { return parse_light(json, {.files = &files}); };

  const Light lamp = parsed(R"({"type": "point", "profile": "lamp.ies", "right": [0, 1, 0], "intensity": 2})");
  EXPECT_NEAR(intensity_candela(lamp), 200, 1e-9);
  EXPECT_EQ(format_light(parsed(format_light(lamp).c_str())), format_light(lamp));
  EXPECT_THAT(error_of([&] { parsed(R"({"type": "point", "right": [0, 1, 0]})"); }), HasSubstr("has no right"));

  constexpr const char* panel = R"({"type": "rect", "width": 2, "height": 1, "image": "a.exr"})";
  EXPECT_EQ(parsed(panel).image, parsed(panel).image);
  EXPECT_EQ(reads, 1);
  EXPECT_EQ(parsed(panel).image->at(0, 0), glm::vec3(0, 2, 3));
  EXPECT_THAT(error_of([&] { files.image("nan.exr"); }), HasSubstr("column 1, row 0 is NaN"));
  EXPECT_THAT(error_of([&] { parse_light(panel); }), HasSubstr("only LightFiles can read"));
}

TEST(LightFiles, LumensCountTheImage) {
  // Bilinear, the middle texel of three fills a third of a rect, and this share of a disk.
  const double of_disk = 2 / pi * (std::asin(2.0 / 3) + std::sqrt(5.0) * 2 / 9 - 1 + std::pow(5.0 / 9, 1.5));
  Light panel{.type = LightType::rect,
              .width = 2,
              .height = 1,
              .image = checked_image({3, 1, {{0, 0, 0}, {1, 1, 1}, {0, 0, 0}}})};
  EXPECT_NEAR(power_lumens(panel), 2 * pi / 3, 1e-9);
  Light round = panel;
  round.type = LightType::disk;
  round.radius = 1;
  EXPECT_NEAR(power_lumens(round), pi * pi * of_disk, 1e-4);
  set_property(panel, "lumens", 2 * pi);
  EXPECT_NEAR(white_intensity(panel), 3, 1e-9);
  EXPECT_THAT(error_of([&] { set_property(panel, "image", checked_image({1, 1, {{0, 0, 0}}})); }), HasSubstr("black"));
}

}  // namespace
}  // namespace lux
