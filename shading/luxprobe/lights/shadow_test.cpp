// Occluders in files, and as the core is given them.
#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/shadow_faces.h"
#include "luxprobe/model/mesh.h"

namespace lux {
namespace {

Case case_with(const std::string& light, const std::string& occluders) {
  return parse_case(R"({"occluders": )" + occluders + R"(, "surface": {}, "light": )" + light + "}").value;
}

TEST(Occluders, AreWrittenAsTheyWereRead) {
  const Case read =
      case_with(R"({"type": "directional", "angle_degrees": 0.53})", "[[0, 0, 1, 0.1, 0, 1, 0, 1e-9, 1]]");
  const Case again = parse_case(format_case("", read)).value;
  EXPECT_EQ(again.light.angle_degrees, 0.53);
  EXPECT_THAT(again.light.occluders->triangles,
              testing::ElementsAre(Triangle{Vec3(0, 0, 1), {0.1, 0, 1}, {0, 1e-9, 1}}));
}

TEST(Occluders, AreRefusedByNameWhereTheyMakeNoSense) {
  const auto refused = [](const std::string& light, const std::string& occluders, const char* words) {
    EXPECT_THAT([&] { case_with(light, occluders); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(words)));
  };
  const std::string one = "[[0, 0, 1, 1, 0, 1, 0, 1, 1]]";
  refused(R"({"type": "point"})", "[[0, 0, 1]]", "occluders[0] must be a list of nine numbers");
  refused(R"({"type": "point"})", "[[0, 0, 1e10, 1, 0, 1, 0, 1, 1]]", "occluders must be from");
  refused(R"({"type": "ambient"})", one, "ambient light is not shadowed");
  refused(R"({"type": "point", "model": "wrap"})", one, "the wrap model has no shadows");
  refused(R"({"type": "directional", "angle_degrees": -1})", one, "angle_degrees must be from");
}

TEST(Occluders, OfABoxAreOneShellOfSixFacesThatPointOutUnlessItIsOpen) {
  const auto box = box_mesh({1, 2, 3});
  Occluders inside_out;
  for (std::size_t i = 0; i < box->indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return Vec3(box->vertices[box->indices[i + k]].position); };
    inside_out.triangles.push_back({corner(0), corner(2), corner(1)});
  }
  const ShadowFaces closed = faces_of(inside_out);
  ASSERT_THAT(closed.shells, testing::ElementsAre(testing::SizeIs(6)));
  for (const ShadowFace& face : closed.shells[0]) EXPECT_GT(dot(face.normal(), face.corners[0]), 0);

  inside_out.triangles.pop_back();
  EXPECT_THAT(faces_of(inside_out).shells, testing::IsEmpty());
  EXPECT_THAT(faces_of(inside_out).loose, testing::SizeIs(6));
}

}  // namespace
}  // namespace lux
