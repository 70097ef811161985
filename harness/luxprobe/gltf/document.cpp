#include "luxprobe/gltf/document.h"

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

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

}  // namespace

Document::Document(std::string bytes, const Path& file, bool allow_outside_files) : bytes_(std::move(bytes)) {
  if (bytes_.empty()) fail("it is empty");
  if (is_lfs_pointer(bytes_)) fail("it {}", lfs_advice);
  const Chunks chunks = bytes_.starts_with("glTF") ? split_glb(bytes_) : Chunks{.json = bytes_};
  json_ = std::make_unique<Json>(parse(chunks.json));
  if (chunks.binary.empty()) std::string().swap(bytes_);
  validate(root());
  buffers_ = std::make_unique<Buffers>(root(), chunks.binary, Resources(file, allow_outside_files));
  accessors_ = std::make_unique<Accessors>(root(), *buffers_);
}

Document::~Document() = default;

void Document::set(const std::string& pointer, std::span<const double> values) {
  property(pointer) = std::vector(values.begin(), values.end());
}

void Document::set(const std::string& pointer, double value) { property(pointer) = value; }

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
