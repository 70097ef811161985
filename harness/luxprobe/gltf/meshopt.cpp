#include "luxprobe/gltf/meshopt.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <cstddef>

namespace lux::gltf {
namespace {

using DecodeStream = int (*)(void* out, std::size_t count, std::size_t stride, const unsigned char* in, std::size_t);
using DecodeFilter = void (*)(void* in_place, std::size_t count, std::size_t stride);

// The library asserts what these two check.
DecodeStream stream_decoder(const Field& json, std::size_t count, std::size_t stride) {
  const std::string_view mode = json["mode"].text();
  const bool holds_indices = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) return meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && holds_indices && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && holds_indices) return meshopt_decodeIndexSequence;
  json["mode"].refuse(
      fmt::format("is '{:.40}', which is not defined for {} elements of {} bytes", mode, count, stride));
}

DecodeFilter filter_decoder(const Field& json, std::size_t stride) {
  const std::string_view filter = json["filter"].text("NONE");
  if (filter == "NONE") return nullptr;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (filter == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  if (filter == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  json["filter"].refuse(fmt::format("is '{:.40}', which is not defined for elements of {} bytes", filter, stride));
}

}  // namespace

std::string decode_meshopt(const Field& view, std::string_view compressed) {
  const Field json = view.extension(meshopt_extension);
  const std::size_t count = json["count"].whole();
  const std::size_t stride = json["byteStride"].whole();
  const DecodeStream decode = stream_decoder(json, count, stride);
  const DecodeFilter unfilter = filter_decoder(json, stride);
  if (const std::size_t length = view["byteLength"].whole(); count * stride != length) {
    json.refuse(fmt::format("has {} elements of {} bytes, but its view has {} bytes", count, stride, length));
  }

  constexpr std::size_t best_ratio = 64;  // Sixteen bytes take at least two bits.
  if (count * stride > best_ratio * compressed.size()) {
    json.refuse(fmt::format("is corrupt: {} bytes cannot hold {} elements", compressed.size(), count));
  }
  std::string bytes(count * stride, '\0');
  const auto* first = reinterpret_cast<const unsigned char*>(compressed.data());
  if (decode(bytes.data(), count, stride, first, compressed.size()) != 0) {
    json.refuse("is corrupt: its data cannot be decoded; export the scene again");
  }
  if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
  return bytes;
}

}  // namespace lux::gltf
