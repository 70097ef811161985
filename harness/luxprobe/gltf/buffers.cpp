#include "luxprobe/gltf/buffers.h"

#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/meshopt.h"
#include "luxprobe/lights/ies.h"

namespace lux::gltf {

Buffers::Buffers(Field root, std::string_view binary_chunk, Resources resources)
    : root_(std::move(root)), binary_chunk_(binary_chunk) {
  for (const Field& buffer : root_["buffers"].items()) {
    const Field uri = buffer["uri"];
    // Such a buffer serves loaders that cannot decode, and is often not shipped.
    const bool is_fallback = buffer.extension(meshopt_extension)["fallback"].flag(false);
    const std::string& bytes = buffers_.emplace_back(uri && !is_fallback ? resources.read(uri) : "");
    const bool in_chunk = !uri && buffers_.size() == 1 && !binary_chunk.empty();
    const std::size_t size = in_chunk ? binary_chunk.size() : bytes.size();
    if (size > 0 && size < buffer["byteLength"].whole()) {
      buffer.refuse(fmt::format("should have {} bytes, but '{:.100}' has {}", buffer["byteLength"].whole(),
                                uri.text("the binary chunk"), size));
    }
  }
  for (const Field& image : root_["images"].items()) {
    images_.push_back(image["bufferView"] ? "" : resources.read(image["uri"]));
  }
  for (const Field& light : root_.extension("EXT_lights_ies")["lights"].items()) {
    ProfileFile& file = profiles_.emplace_back(ProfileFile{light.place()});
    if (light["bufferView"]) continue;
    file.text = resources.read(light["uri"]);
    if (!light["uri"].text().starts_with("data:")) file.name = resources.locate(light["uri"]).string();
  }
}

std::string_view Buffers::view(std::size_t index) const {
  const Field json = root_["bufferViews"].item(index);
  const Field compressed = json.extension(meshopt_extension);
  if (!compressed) return range(json);
  if (!decoded_views_.contains(index)) decoded_views_[index] = decode_meshopt(json, range(compressed));
  return decoded_views_.at(index);
}

std::string_view Buffers::image(std::size_t index) const {
  const Field in_view = root_["images"].item(index)["bufferView"];
  return in_view ? view(in_view.whole()) : images_.at(index);
}

std::shared_ptr<const Profile> Buffers::profile(std::size_t index) const {
  const Field in_view = root_.extension("EXT_lights_ies")["lights"].item(index)["bufferView"];
  ProfileFile& file = profiles_.at(index);
  try {
    if (!file.parsed)
      file.parsed = std::make_shared<const Profile>(parse_ies(in_view ? view(in_view.whole()) : file.text, file.name));
  } catch (const std::invalid_argument& error) {
    fail("{}", error.what());
  }
  return file.parsed;
}

std::string_view Buffers::range(const Field& json) const {
  const std::size_t index = json["buffer"].whole();
  const bool in_chunk = index == 0 && !root_["buffers"].item(0)["uri"];
  const std::string_view bytes = in_chunk ? binary_chunk_ : buffers_.at(index);
  if (bytes.empty()) json.refuse(fmt::format("lies in /buffers/{}, which has no data", index));
  return bytes.substr(json["byteOffset"].whole(0), json["byteLength"].whole());
}

}  // namespace lux::gltf
