#include "luxprobe/gltf/document.h"

#include <cmath>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/base/text.h"
#include "luxprobe/gltf/resources.h"
#include "luxprobe/gltf/validation.h"

namespace lux::gltf {
namespace {

using Json = nlohmann::json;

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks split_glb(std::string_view bytes) {
  const auto word_at = [&](std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > bytes.size()) fail("it is cut short, at {} bytes; export it again", bytes.size());
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return std::size_t{word};
  };
  if (word_at(4) != 2) fail("it is binary glTF version {}; export the scene as glTF 2.0", word_at(4));

  Chunks chunks;
  for (std::size_t offset = 12; offset < word_at(8); offset += 8 + word_at(offset)) {
    const std::size_t end = offset + 8 + word_at(offset);
    if (end > bytes.size()) fail("it is cut short, at {} bytes of {}; export it again", bytes.size(), word_at(8));
    const std::string_view type = bytes.substr(offset + 4, 4);
    const std::string_view content = bytes.substr(offset + 8, word_at(offset));
    if (type == "JSON") chunks.json = content;
    if (type.starts_with("BIN")) chunks.binary = content;
  }
  return chunks;
}

Json parse(std::string_view text) {
  try {
    return Json::parse(without_byte_order_mark(text, "it"));
  } catch (const Json::exception& error) {
    // Drop the library's error code, and its quotation of the input, which may be megabytes of anything.
    std::string_view message = error.what();
    message = message.substr(message.find("] ") + 2);
    message = message.substr(0, message.find("; last read"));
    fail("not a glTF file: {:.200}", printable(with_decimal_comma_named(message)));
  }
}

// A copy of `value` in the form that tinygltf reads rightly: it does not take 1.0 for the integer that glTF says it is.
Json for_tinygltf(const Json& value, int depth = 0) {
  constexpr int deepest_that_is_read = 6;
  if (value.is_number_float()) {
    const auto number = value.get<double>();
    return number == std::floor(number) && std::abs(number) < 1e15 ? Json(static_cast<std::int64_t>(number)) : value;
  }
  if (!value.is_structured()) return value;
  Json copy(value.type());
  if (depth > deepest_that_is_read) return copy;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array()) {
      copy.push_back(for_tinygltf(*item, depth + 1));
    } else if (item.key() != "extras" && item.key() != "extensions" && !item->is_null()) {
      copy[item.key()] = for_tinygltf(*item, depth + 1);
    }
  }
  return copy;
}

// tinygltf knows only a few media types, though the type means nothing here.
std::string plain_data_uri(const Field& owner) {
  const Field uri = owner["uri"];
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.text().find(marker);
  if (start == std::string_view::npos) uri.refuse("is a data URI that is not in base64");
  const std::size_t digits = uri.text().find_last_not_of('=') + 1 - start - marker.size();
  if (const std::size_t bytes = digits * 3 / 4; bytes != owner["byteLength"].whole(bytes)) {
    uri.refuse(fmt::format("holds {} bytes, but byteLength is {}", bytes, owner["byteLength"].whole()));
  }
  return std::string("data:application/octet-stream").append(uri.text().substr(start));
}

std::unique_ptr<Payload> load_payload(const Json& json, std::string_view binary_chunk, Resources& resources) {
  Json bulk{{"asset", {{"version", "2.0"}}}};
  for (const char* list : {"buffers", "bufferViews", "accessors", "meshes", "images", "samplers", "textures"}) {
    if (Field(json)[list].size() > 0) bulk[list] = for_tinygltf(json[list]);
  }

  // tinygltf sees a token in place of each file's name, which it would decode by the rules of a web form.
  std::map<std::string, Field> owners;
  for (const char* list : {"buffers", "images"}) {
    for (std::size_t index = 0; index < Field(json)[list].size(); ++index) {
      const Field owner = Field(json)[list].item(index);
      if (owner["uri"].text("").starts_with("data:")) {
        bulk[list][index]["uri"] = plain_data_uri(owner);
      } else if (!owner["bufferView"]) {
        bulk[list][index]["uri"] = owner.place();
        owners.emplace(owner.place(), owner);
      }
    }
  }

  std::string last_file;
  return std::make_unique<Payload>(bulk.dump(), [&](const std::string& token) {
    const Field& owner = owners.at(token);
    const bool in_chunk = token == "/buffers/0" && !owner["uri"] && !binary_chunk.empty();
    if (!in_chunk) last_file = resources.read(owner["uri"]);
    const std::string_view bytes = in_chunk ? binary_chunk : last_file;
    const std::size_t length = owner["byteLength"].whole(bytes.size());
    if (bytes.size() < length) {
      owner.refuse(fmt::format("should have {} bytes, but '{:.200}' has {}", length,
                               owner["uri"].text("the binary chunk"), bytes.size()));
    }
    return bytes.substr(0, length);
  });
}

}  // namespace

Document::Document(std::string_view bytes, const Path& file, bool allow_outside_files) {
  if (bytes.empty()) fail("it is empty");
  if (is_lfs_pointer(bytes)) fail("it {}", lfs_advice);
  const Chunks chunks = bytes.starts_with("glTF") ? split_glb(bytes) : Chunks{.json = bytes};
  json_ = std::make_unique<Json>(parse(chunks.json));
  validate(root());
  Resources resources(file, allow_outside_files);
  payload_ = load_payload(*json_, chunks.binary, resources);
}

Document::~Document() = default;

void Document::set(const std::string& pointer, std::span<const double> values) {
  property(pointer) = values.size() == 1 ? Json(values[0]) : Json(std::vector(values.begin(), values.end()));
}

void Document::set(const std::string& pointer, bool value) { property(pointer) = value; }

Json& Document::property(const std::string& pointer) {
  Json* place = json_.get();
  for (std::size_t start = 1; start <= pointer.size();) {
    const std::string step = pointer.substr(start, pointer.find('/', start) - start);
    start += step.size() + 1;
    const bool is_index =
        !step.empty() && step.size() < 10 && step.find_first_not_of("0123456789") == std::string::npos;
    const bool exists =
        is_index ? place->is_array() && std::stoul(step) < place->size() : place->is_object() || place->is_null();
    if (!exists) fail("an animation points at {:.200}, which is out of range", printable(pointer));
    place = is_index ? &(*place)[std::stoul(step)] : &(*place)[step];
  }
  return *place;
}

}  // namespace lux::gltf
