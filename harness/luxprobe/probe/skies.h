// Environments that are made in memory, a small view of a ball under one, and the limits there. Directions are those of
// the world, for a light whose `up` and `forward` are the defaults.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "luxprobe/judge/tolerance.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/scene/scene.h"

namespace lux {

namespace tolerance {

inline constexpr Tolerance sky_diffuse{
    .relative = 3e-3,
    .basis = "a bilinear map of irradiance with texels of 3 degrees, or a cube of 32 a side, can keep to it"};

inline constexpr Tolerance sky_specular{
    .relative = 0.034,
    .basis = "a fifth of the 17% by which an ideal split sum misses on photographed skies, summed over the frame"};

}  // namespace tolerance

using SkyPaint = std::function<Rgb(const Vec3& unit)>;

// Each texel is the mean of so many samples each way. An export names its file `name`.exr.
Light painted_sky(const std::string& name, int rows, const SkyPaint& paint, int samples = 1);

// Lamps of several sizes and colours, a strip light and a window, in a dim room.
Light studio_sky(int rows = 128);

struct SunnySky {
  Light light;
  Vec3 to_sun;
  Rgb lux;  // Of the sun alone.
};

// One texel of so many nits in its brightest channel, in a sky that gives 1/200 of that light. Its place runs from 0 to
// 1 along the map and down it.
SunnySky sunny_sky(const std::string& name, int rows, const Vec2& place, double nits);

// A ball of 1 m at the origin, which fills a frame of 32 x 32.
Scene ball_under(const Light& light, const Vec3& toward_eye, const Material& material = {});

}  // namespace lux
