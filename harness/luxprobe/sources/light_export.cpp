#include "luxprobe/sources/light_export.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "luxprobe/image/write.h"
#include "luxprobe/lights/ies.h"
#include "luxprobe/model/light_image.h"

namespace lux::exchange {
namespace {

void write_contents(const Path& file, const LightImage& image) {
  RgbImage values{image.width, image.height};
  for (const glm::vec3& texel : image.texels) values.values.insert(values.values.end(), {texel.r, texel.g, texel.b});
  write_exr(file, values);
}

void write_contents(const Path& file, const Profile& profile) { write_file(file, format_ies(profile)); }

}  // namespace

template <typename Contents>
std::shared_ptr<const Contents> LightExport::named(const std::shared_ptr<const Contents>& contents, bool from_root) {
  if (!contents) return nullptr;
  if (!names_.contains(contents)) {
    const std::string stem = contents->file.empty() ? "light" : Path(contents->file).stem().string();
    const char* ending = std::is_same_v<Contents, Profile> ? ".ies" : ".exr";
    std::string name = stem + ending;
    const auto is_taken = [&](const auto& entry) { return entry.second == name; };
    for (int copy = 2; std::ranges::any_of(names_, is_taken); ++copy) name = fmt::format("{}-{}{}", stem, copy, ending);
    write_contents(root_ / scenes_ / name, *contents);
    names_[contents] = name;
  }
  const std::string path = from_root ? (scenes_ / names_[contents]).generic_string() : names_[contents];
  if (path == contents->file) return contents;
  std::shared_ptr<const void>& renamed = renamed_[path];
  if (!renamed) {
    Contents copy = *contents;
    copy.file = path;
    renamed = std::make_shared<const Contents>(std::move(copy));
  }
  return std::static_pointer_cast<const Contents>(renamed);
}

Light LightExport::exported(Light light, bool from_root) {
  light.image = named(light.image, from_root);
  light.profile = named(light.profile, from_root);
  return light;
}

}  // namespace lux::exchange
