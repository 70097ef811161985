#include "luxprobe/lights/light_files.h"

#include <cmath>
#include <string>
#include <utility>

#include "luxprobe/base/files.h"
#include "luxprobe/lights/ies.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/validation.h"

namespace lux {

std::shared_ptr<const LightImage> checked_image(LightImage image) {
  const auto width = static_cast<std::size_t>(image.width);
  if (image.width < 1 || image.height < 1 || image.texels.size() != width * static_cast<std::size_t>(image.height)) {
    refuse("{}: {} texels do not make an image of {} x {}", image.file, image.texels.size(), image.width, image.height);
  }
  for (std::size_t i = 0; i < image.texels.size(); ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      float& value = image.texels[i][channel];
      if (!(std::abs(value) <= max_intensity)) {
        const std::string cause = std::isnan(value) ? "NaN"
                                  : std::isinf(value)
                                      ? "infinite, as a half float would be past 65504"
                                      : fmt::format("{:g}, past the limit of {:g}", value, max_intensity);
        refuse("{}: the texel at column {}, row {} is {}", image.file, i % width, i / width, cause);
      }
      if (!(value > 0)) value = 0;
    }
  }
  return std::make_shared<const LightImage>(std::move(image));
}

LightFiles::LightFiles(std::filesystem::path folder, ImageLoader loader)
    : folder_(std::move(folder)), loader_(std::move(loader)) {}

std::shared_ptr<const LightImage> LightFiles::image(std::string_view path) {
  if (!loader_) refuse("image cannot be read without an ImageLoader");
  return std::get<std::shared_ptr<const LightImage>>(read_once("image", path, [&](const Path& file) {
    LightImage image = loader_(file);
    image.file = file.string();
    return checked_image(std::move(image));
  }));
}

std::shared_ptr<const Profile> LightFiles::profile(std::string_view path) {
  return std::get<std::shared_ptr<const Profile>>(read_once("profile", path, [](const Path& file) {
    return std::make_shared<const Profile>(parse_ies(read_file(file, max_ies_bytes), file.string()));
  }));
}

PropertyValue LightFiles::resolved(std::string_view property, const PropertyValue& value) {
  const auto* path = std::get_if<std::string_view>(&value);
  if (path != nullptr && property == "image") return image(*path);
  if (path != nullptr && property == "profile") return profile(*path);
  return value;
}

PropertyValue LightFiles::read_once(std::string_view property, std::string_view path, const Reader& read) {
  if (path.empty() || path.find('\0') != path.npos) refuse("{} must be the path of a file", property);
  const std::scoped_lock lock(mutex_);
  const auto [place, is_new] = entries_.try_emplace(fmt::format("{} {}", property, path));
  Entry& entry = place->second;
  try {
    // In full, so that a light that is written out can be read from anywhere.
    if (is_new) entry.contents = read(std::filesystem::weakly_canonical(std::filesystem::absolute(folder_ / path)));
  } catch (const std::exception& error) {
    entry.error = error.what();
  }
  if (!entry.error.empty()) refuse("{}: {}", property, entry.error);
  return entry.contents;
}

}  // namespace lux
