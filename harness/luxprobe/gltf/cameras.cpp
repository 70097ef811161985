#include "luxprobe/gltf/cameras.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/validation.h"

namespace lux::gltf {

NamedCamera read_camera(const Field& root, const Node& node) {
  const Field json = root["cameras"].item(node.json["camera"].whole());
  NamedCamera named{.name = node.name(json), .index = node.json["camera"].whole()};
  Camera& camera = named.camera;
  camera.position = node.placement.position();
  camera.target = camera.position + node.placement.facing({0, 0, -1});
  camera.up = node.placement.facing({0, 1, 0});

  const std::string_view type = json["type"].text();
  const Field lens = json[type];
  if (type == "perspective") {
    const double yfov = lens["yfov"].positive();
    if (yfov >= pi) lens["yfov"].refuse("must be in radians, and below pi");
    camera.vertical_fov_degrees = degrees(yfov);
    camera.near_metres = lens["znear"].positive();
    camera.far_metres = std::min(lens["zfar"].number(max_metres, up_to_endless), max_metres);
    if (lens["aspectRatio"]) named.aspect = lens["aspectRatio"].positive();
  } else if (type == "orthographic") {
    camera.orthographic_height = 2 * lens["ymag"].positive();
    named.aspect = lens["xmag"].positive() / lens["ymag"].positive();
    camera.near_metres = lens["znear"].number(not_negative);
    camera.far_metres = lens["zfar"].number();
  } else {
    json["type"].refuse("must be perspective or orthographic");
  }
  if (camera.far_metres <= camera.near_metres) lens["zfar"].refuse("must be beyond znear");
  return named;
}

}  // namespace lux::gltf
