// Tangents for meshes that come without them.
#pragma once

#include <glm/mat2x2.hpp>
#include <glm/mat2x3.hpp>

#include "luxprobe/scene/scene.h"

namespace lux {

// The ways on a triangle in which a texture's right and top lie, from two of its edges in space and in the texture.
// Both are zero if the texture has no area there.
glm::dmat2x3 texture_axes(const glm::dmat2x3& edges, const glm::dmat2& uv_edges);

// Smooths those axes over the triangles that meet at equal vertices, weighted by angle, after Mikkelsen 2008, since
// that is the frame in which normal maps are baked. A vertex where the texture is mirrored gets no tangent of its own.
void add_tangents(Mesh& mesh, const TextureMap& map);

}  // namespace lux
