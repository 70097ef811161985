// The files that lights name: images and photometric profiles.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>

#include "luxprobe/lights/properties.h"
#include "luxprobe/model/light_image.h"

namespace lux {

// Decodes a file to linear Rec. 709, or throws. This library has no codecs, so that an engine can bring its own.
using ImageLoader = std::function<LightImage(const std::filesystem::path&)>;

// Makes negative texels 0. Throws std::invalid_argument, naming the texel, for a NaN or an infinity.
std::shared_ptr<const LightImage> checked_image(LightImage image);

// Reads each file once, however many lights and threads name it. Throws std::invalid_argument, naming file and cause.
class LightFiles {
 public:
  // Relative paths start from `folder`, which is that of the file that names them.
  explicit LightFiles(std::filesystem::path folder = {}, ImageLoader loader = {});

  std::shared_ptr<const LightImage> image(std::string_view path);
  std::shared_ptr<const Profile> profile(std::string_view path);

  // What the path names, if the property is `image` or `profile` and the value is text; otherwise the value.
  PropertyValue resolved(std::string_view property, const PropertyValue& value);

 private:
  struct Entry {
    PropertyValue contents;
    std::string error;  // A bad file is read once too.
  };
  using Reader = std::function<PropertyValue(const std::filesystem::path&)>;

  PropertyValue read_once(std::string_view property, std::string_view path, const Reader& read);

  std::filesystem::path folder_;
  ImageLoader loader_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace lux
