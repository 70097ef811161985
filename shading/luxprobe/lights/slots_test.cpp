#include "luxprobe/lights/slots.h"

#include <algorithm>

#include "luxprobe/lights/dice_test.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Slots, EqualLightsKeepTheirOrderAndTheSunTakesNone) {
  const std::vector lights{point_light(), point_light(), directional_light({0, -1, 0}), point_light()};
  const SlotAssignment assignment = assign_slots(lights, {.centre = {1, 0, 0}}, 2);
  EXPECT_THAT(assignment.kept, ElementsAre(0, 1, 2));
  EXPECT_THAT(assignment.dropped, ElementsAre(3));
  EXPECT_THAT(assign_slots(lights, {}).dropped, IsEmpty());
}

TEST(Slots, ALongTubeIsRankedByItsTipAndARangeCounts) {
  const ViewBounds view{.centre = {21, 0, 0}};
  const std::vector lights{with(with(point_light(), "lumens", 1e6), "range", 20.0),
                           with(with(point_light(), "lumens", 100.0), "position", Vec3(16, 0, 0)),
                           with(with(tube(40, 0.05), "lumens", 100.0), "range", 3.0)};
  EXPECT_THAT(assign_slots(lights, view, 1).kept, ElementsAre(2));
  EXPECT_THAT(assign_slots(lights, view, 2).kept, ElementsAre(1, 2));
  EXPECT_THAT(assign_slots(lights, {.centre = view.centre, .radius = 4}, 1).kept, ElementsAre(0));
}

TEST(Slots, ASmallSphereRanksAsAPointOfItsPower) {
  const ViewBounds view{.centre = {5, 0, 0}};
  const Light point = with(with(point_light(), "falloff", "gltf"), "lumens", 800.0);
  EXPECT_NEAR(contribution(with(sphere(1e-4), "lumens", 800.0), view) / contribution(point, view), 1, 1e-4);
}

TEST(Slots, InsideTheViewAWindowOutranksASpark) {
  const std::vector lights{with(point_light(), "lumens", 1.0), with(rect(0.01, 0.01), "lumens", 10.0),
                           with(rect(2, 2), "lumens", 2000.0)};
  EXPECT_THAT(assign_slots(lights, {.radius = 3}, 1).kept, ElementsAre(2));
}

TEST(Slots, KeepsTheBestWhateverTheOrder) {
  Dice dice;
  for (int round = 0; round < 20; ++round) {
    std::vector<Light> lights(40);
    for (Light& light : lights) light = dice.light();
    const ViewBounds view{dice.vector(-5, 5), dice.between(0, 2)};
    const SlotAssignment assignment = assign_slots(lights, view);
    ASSERT_EQ(assignment.kept.size(), 16);
    ASSERT_EQ(assignment.dropped.size(), 24);
    for (const std::size_t kept : assignment.kept) {
      for (const std::size_t dropped : assignment.dropped) {
        ASSERT_GE(contribution(lights[kept], view), contribution(lights[dropped], view));
      }
    }
    std::ranges::reverse(lights);
    for (const std::size_t kept : assign_slots(lights, view).kept) {
      ASSERT_THAT(assignment.kept, testing::Contains(39 - kept));
    }
  }
}

}  // namespace
}  // namespace lux
