#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <gmock/gmock.h>

#include <map>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

// A part of one pixel.
struct LitPart {
  std::map<std::string, float> channels;
  std::string name = "part";
  Imf::Header header{1, 1};
};

std::vector<float> light_of(std::vector<LitPart> parts) {
  std::vector<Imf::Header> headers;
  for (LitPart& part : parts) {
    part.header.setName(part.name);
    part.header.setType(Imf::SCANLINEIMAGE);
    for (const auto& [name, value] : part.channels) part.header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    headers.push_back(part.header);
  }
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      Imf::FrameBuffer frame;
      for (const auto& [name, value] : parts[i].channels) {
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &value, headers[i].dataWindow()));
      }
      Imf::OutputPart output(file, static_cast<int>(i));
      output.setFrameBuffer(frame);
      output.writePixels(1);
    }
  }
  return to_rec709_light(decode_image(stream.str(), "a.exr")).values;
}

auto is_light(float red, float green, float blue) {
  return testing::Pointwise(testing::FloatNear(2e-4F), std::vector{red, green, blue});
}

TEST(Rec709Light, ConvertsPrimariesAndMultipliesByWhiteLuminance) {
  const LitPart red{{{"R", 1}, {"G", 0}, {"B", 0}}};
  EXPECT_THAT(light_of({red}), testing::ElementsAre(1, 0, 0));

  LitPart part = red;
  Imf::addWhiteLuminance(part.header, 100);
  EXPECT_THAT(light_of({part}), testing::ElementsAre(100, 0, 0));

  part = red;  // The first column of ITU-R BT.2407's matrix.
  Imf::addChromaticities(part.header, {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, {0.3127F, 0.329F}});
  EXPECT_THAT(light_of({part}), is_light(1.6605F, -0.1246F, -0.0182F));

  part = red;  // That of IEC 61966-2-1, which has four digits.
  Imf::addChromaticities(part.header, {{1, 0}, {0, 1}, {0, 0}, {1 / 3.0F, 1 / 3.0F}});
  EXPECT_THAT(light_of({part}), is_light(3.2410F, -0.9692F, 0.0556F));

  part = red;  // That of the ACES configurations of OpenColorIO.
  part.header.insert("colorInteropID", Imf::StringAttribute("lin_ap1_scene"));
  EXPECT_THAT(light_of({part}), is_light(1.70505F, -0.13026F, -0.02400F));
  part.channels = {{"R", 2}, {"G", 2}, {"B", 2}};
  EXPECT_THAT(light_of({part}), is_light(2, 2, 2));
}

TEST(Rec709Light, RefusesTagsThatItCannotApply) {
  const auto error_with = [](const char* name, const Imf::Attribute& attribute) {
    LitPart part{{{"R", 1}}};
    part.header.insert(name, attribute);
    return error_of([&] { light_of({part}); });
  };
  EXPECT_THAT(error_with("colorInteropID", Imf::StringAttribute("g22_ap1_scene")), testing::HasSubstr("g22_ap1_scene"));
  EXPECT_THAT(error_with("whiteLuminance", Imf::FloatAttribute(0)), testing::HasSubstr("whiteLuminance is 0"));
  EXPECT_THAT(error_with("chromaticities", Imf::ChromaticitiesAttribute({{0, 0}, {0, 0}, {0, 0}, {0.3F, 0.3F}})),
              testing::HasSubstr("span no colour space"));
}

TEST(Rec709Light, TakesTheOnlyPictureAndNamesSeveral) {
  EXPECT_THAT(light_of({{{{"albedo.R", 1}, {"R", 2}}}}), is_light(2, 0, 0));
  EXPECT_THAT(light_of({{{{"beauty.R", 3}, {"Z", 2}}}}), is_light(3, 0, 0));
  EXPECT_THAT(light_of({{{{"Z", 1}}, "depth"}, {{{"albedo.R", 2}}, "albedo"}, {{{"R", 4}}, "rgb"}}), is_light(4, 0, 0));
  EXPECT_THAT(light_of({{{{"Z", 1}}, "depth"}, {{{"beauty.R", 2}, {"beauty.G", 1}}, "beauty"}}), is_light(2, 1, 0));
  for (const std::vector<LitPart>& parts : {std::vector<LitPart>{{{{"albedo.R", 1}, {"beauty.R", 2}}}},
                                            {{{{"albedo.R", 1}}, "a"}, {{{"beauty.R", 1}}, "b"}},
                                            {{{{"R", 1}}, "albedo"}, {{{"R", 1}}, "beauty"}}}) {
    EXPECT_THAT(error_of([&] { light_of(parts); }), testing::HasSubstr("('albedo', 'beauty')"));
  }
}

}  // namespace
}  // namespace lux
