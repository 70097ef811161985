#include "luxprobe/diagnosis/luminaire_faults.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "luxprobe/image/color.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/image_sums.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/derived.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/profile.h"

namespace lux::diagnosis {
namespace {

template <bool MirrorsColumns, bool MirrorsRows, bool Transposes>
std::shared_ptr<const LightImage> rearranged(const LightImage& image) {
  LightImage changed{Transposes ? image.height : image.width, Transposes ? image.width : image.height};
  for (int y = 0; y < changed.height; ++y) {
    for (int x = 0; x < changed.width; ++x) {
      const int column = MirrorsColumns ? changed.width - 1 - x : x;
      const int row = MirrorsRows ? changed.height - 1 - y : y;
      changed.texels.push_back(Transposes ? image.at(row, column) : image.at(column, row));
    }
  }
  return std::make_shared<const LightImage>(std::move(changed));
}

template <double (*Curve)(double)>
std::shared_ptr<const LightImage> curved(const LightImage& image) {
  LightImage changed = image;
  for (glm::vec3& texel : changed.texels) texel = Rgb(Curve(texel.r), Curve(texel.g), Curve(texel.b));
  return std::make_shared<const LightImage>(std::move(changed));
}

template <auto Change>
Light with_image(Light light) {
  light.image = derived<Change>(light.image);
  return light;
}

Light without_image(Light light) {
  light.right = axes_of(light).right;
  light.image = nullptr;
  return light;
}

Light with_mean_color(Light light) {
  light.color *= mean_of_image(light);
  return without_image(light);
}

constexpr LuminaireFault image_faults[] = {
    {"the emitter's image is mirrored, left for right", with_image<rearranged<true, false, false>>},
    {"the emitter's image is upside down: are its rows taken from the bottom?",
     with_image<rearranged<false, true, false>>},
    {"the emitter's image is turned by 180 degrees", with_image<rearranged<true, true, false>>},
    {"the emitter's image is turned by 90 degrees, clockwise", with_image<rearranged<true, false, true>>},
    {"the emitter's image is turned by 90 degrees, anticlockwise", with_image<rearranged<false, true, true>>},
    {"the emitter's image has its rows and columns swapped", with_image<rearranged<false, false, true>>},
    {"the emitter's image is averaged to one colour", with_mean_color},
    {"the emitter's image is ignored", without_image},
    {"the emitter's image is left in sRGB, and not decoded", with_image<curved<srgb_encode>>},
    {"the emitter's image is decoded from sRGB, but it is linear already", with_image<curved<srgb_decode>>}};

// A shader is handed the peak candela, and values over that peak.
template <double (*Value)(const Profile&, std::size_t h, std::size_t v, double peak)>
std::shared_ptr<const Profile> reshaped(const Profile& profile) {
  const double peak = std::ranges::max(profile.candela);
  Profile changed = profile;
  auto next = changed.candela.begin();
  for (std::size_t h = 0; h < profile.horizontal.size(); ++h) {
    for (std::size_t v = 0; v < profile.vertical.size(); ++v) *next++ = Value(profile, h, v, peak);
  }
  return std::make_shared<const Profile>(std::move(changed));
}

double squared(const Profile& profile, std::size_t h, std::size_t v, double peak) {
  return std::pow(profile.at(h, v), 2) / peak;
}
double of_first_slice(const Profile& profile, std::size_t /*h*/, std::size_t v, double /*peak*/) {
  return profile.at(0, v);
}

template <auto Value>
Light with_profile(Light light) {
  light.profile = derived<reshaped<Value>>(light.profile);
  return light;
}

template <int Quarters>
Light turned(Light light) {
  for (int quarter = 0; quarter < Quarters; ++quarter) light.right = axes_of(light).up();
  return light;
}

Light with_unit_peak(Light light) {
  light.intensity /= luminaire_gain(light);
  return light;
}

Light without_profile(Light light) {
  light.intensity *= luminaire_gain(light);
  light.profile = nullptr;
  return light;
}

std::shared_ptr<const Profile> reversed(const Profile& profile) {
  Profile changed{profile.type, profile.vertical};
  for (std::size_t h = profile.horizontal.size(); h-- > 0;) {
    changed.horizontal.push_back((profile.type == Profile::Type::c ? 360 : 0) - profile.horizontal[h]);
    for (std::size_t v = 0; v < profile.vertical.size(); ++v) changed.candela.push_back(profile.at(h, v));
  }
  return std::make_shared<const Profile>(std::move(changed));
}

Light mirrored(Light light) {
  light.profile = derived<reversed>(light.profile);
  return light;
}

constexpr LuminaireFault profile_faults[] = {
    {"the profile's values are squared", with_profile<squared>},
    {"the profile is normalised to its peak, and its candela are lost", with_unit_peak},
    {"the profile is turned by 90 degrees, toward its horizontal 90", turned<1>},
    {"the profile is turned by 180 degrees about its axis", turned<2>},
    {"the profile is turned by 90 degrees, toward its horizontal 270", turned<3>},
    {"the profile is mirrored: do its horizontal angles run the other way?", mirrored},
    {"the profile is cut to one slice: its horizontal angles are ignored", with_profile<of_first_slice>},
    {"the profile is ignored: the light has its peak all round", without_profile}};

}  // namespace

std::span<const LuminaireFault> luminaire_faults(const Light& light) {
  if (is_textured(light)) return image_faults;
  return has_profile(light) ? profile_faults : std::span<const LuminaireFault>();
}

}  // namespace lux::diagnosis
