#include "luxprobe/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace lux::gltf {
namespace {

struct DracoCounts {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
};

// The decoder takes memory for whatever counts a stream opens with, so they are looked at first.
DracoCounts stated_counts(draco::DecoderBuffer stream, const Field& json) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) json.refuse("is corrupt: it is not Draco data");
  if (header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2) {
    json.refuse("must hold a mesh in version 2.2 of Draco's format");
  }
  stream.set_bitstream_version(draco::kDracoMeshBitstreamVersion);
  draco::GeometryMetadata metadata;
  bool is_whole =
      (header.flags & METADATA_FLAG_MASK) == 0 || draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata);
  const auto next = [&] {
    std::uint32_t number = 0;
    is_whole = is_whole && draco::DecodeVarint(&number, &stream);
    return number;
  };
  DracoCounts counts;
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    next();  // The kind of traversal.
    counts.vertices = next();
    counts.triangles = next();
  } else {
    counts.triangles = next();
    counts.vertices = next();
  }
  if (!is_whole) json.refuse("is corrupt: its header is cut short");
  return counts;
}

Numbers numbers_of(const draco::Mesh& mesh, const Field& id, bool normalized, draco::PointAttribute& attribute) {
  constexpr std::size_t most_components = 16;
  Numbers numbers{attribute.num_components()};
  if (numbers.components == 0 || numbers.components > most_components) id.refuse("is corrupt: it is not a vector");
  numbers.values.resize(mesh.num_points() * numbers.components);
  attribute.set_normalized(normalized);
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(point);
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &numbers.values[point.value() * numbers.components])) {
      id.refuse("is corrupt: a vertex has no value");
    }
  }
  require_finite(numbers, id);
  return numbers;
}

}  // namespace

DracoMesh decode_draco(const Document& document, const Field& primitive, std::size_t most_triangles) {
  const Field json = primitive.extension(draco_extension);
  const std::string_view bytes = document.buffers().view(json["bufferView"].whole());
  draco::DecoderBuffer stream;
  stream.Init(bytes.data(), bytes.size());

  // Compression drops and splits vertices, and some exporters give the accessors the counts from before it.
  const DracoCounts counts = stated_counts(stream, json);
  const std::size_t most_vertices =
      std::max(3 * most_triangles, document.accessors().count(primitive["attributes"]["POSITION"]));
  if (counts.triangles > most_triangles || counts.vertices > most_vertices) {
    json.refuse(fmt::format("is corrupt: it claims {} triangles and {} vertices, more than its accessors have",
                            counts.triangles, counts.vertices));
  }
  auto result = draco::Decoder().DecodeMeshFromBuffer(&stream);
  if (!result.ok()) json.refuse(fmt::format("is corrupt: {} Export the scene again", result.status().error_msg()));
  const std::unique_ptr<draco::Mesh> mesh = std::move(result).value();

  DracoMesh decoded;
  decoded.indices.reserve(std::size_t{3} * mesh->num_faces());
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(face)) decoded.indices.push_back(corner.value());
  }
  for (const std::string& name : primitive["attributes"].keys()) {
    const Field id = json["attributes"][name];
    if (!id) continue;
    const int index = mesh->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.number({0, 1e9})));
    if (index < 0) id.refuse(fmt::format("is {}, but the compressed mesh has no such attribute", id.number()));
    const bool normalized = document.accessors().json(primitive["attributes"][name])["normalized"].flag(false);
    decoded.attributes[name] = numbers_of(*mesh, id, normalized, *mesh->attribute(index));
  }
  return decoded;
}

}  // namespace lux::gltf
