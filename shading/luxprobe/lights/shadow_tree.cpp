#include "luxprobe/lights/shadow_tree.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <map>

#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/shadow_faces.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/derived.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

using glm::vec3;
using Words = std::vector<glm::vec4>;

constexpr std::size_t most_words = std::size_t{4096} * LUX_SHADOW_TREE_WIDTH;  // A float counts this far exactly.
constexpr std::size_t node_words = 2;
constexpr std::size_t face_words = 4;

struct Bounds {
  vec3 low{std::numeric_limits<float>::max()};
  vec3 high{-std::numeric_limits<float>::max()};

  void add(const Bounds& other) { *this = {min(low, other.low), max(high, other.high)}; }
  vec3 centre() const { return 0.5F * (low + high); }
  float half_area() const {
    const vec3 size = max(high - low, 0.0F);
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }
};

// A loose face, or all those of a shell.
struct Item {
  Bounds bounds;
  std::span<const ShadowFace> faces;
};

Item item_of(std::span<const ShadowFace> faces) {
  Item item{.faces = faces};
  for (const ShadowFace& face : faces) {
    for (const vec3& corner : face.corners) item.bounds.add({corner, corner});
  }
  return item;
}

std::vector<Item> item_for_each(std::span<const ShadowFace> faces) {
  std::vector<Item> items;
  for (std::size_t i = 0; i < faces.size(); ++i) items.push_back(item_of(faces.subspan(i, 1)));
  return items;
}

// Reorders the items about the plane that the surface area heuristic likes best, of 15 along each axis (Wald 2007),
// and returns how many lie below it.
std::size_t partition_by_area(std::span<Item> items) {
  constexpr std::size_t bins = 16;
  Bounds centres;
  for (const Item& item : items) centres.add({item.bounds.centre(), item.bounds.centre()});
  const vec3 scale = (bins - 0.01F) / max(centres.high - centres.low, 1e-30F);
  const auto bin_of = [&](const Item& item, int axis) {
    return static_cast<std::size_t>((item.bounds.centre()[axis] - centres.low[axis]) * scale[axis]);
  };

  struct Bin {
    Bounds bounds;
    float count = 0;

    void add(const Bin& other) {
      bounds.add(other.bounds);
      count += other.count;
    }
    float cost() const { return count * bounds.half_area(); }
  };
  float least_cost = std::numeric_limits<float>::infinity();
  std::pair<int, std::size_t> best{0, 0};
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, bins> each{};
    for (const Item& item : items) each[bin_of(item, axis)].add({item.bounds, 1});
    std::array<Bin, bins> from = each;
    for (std::size_t i = bins - 1; i > 0; --i) from[i - 1].add(from[i]);
    Bin below;
    for (std::size_t i = 1; i < bins; ++i) {
      below.add(each[i - 1]);
      const float cost = below.cost() + from[i].cost();
      if (below.count == 0 || from[i].count == 0 || cost >= least_cost) continue;
      least_cost = cost;
      best = {axis, i};
    }
  }
  const auto above =
      std::ranges::partition(items, [&](const Item& item) { return bin_of(item, best.first) < best.second; });
  return above.size() == items.size() ? items.size() / 2 : items.size() - above.size();
}

void append_subtree(std::span<Item> items, std::size_t leaf_size, Words& words) {
  Bounds bounds;
  for (const Item& item : items) bounds.add(item.bounds);
  const std::size_t node = words.size();
  words.resize(node + node_words);
  const auto is_shell = [](const Item& item) { return item.faces.size() > 1; };
  float kind = 0;
  std::vector<Item> members;
  if (items.size() == 1 && is_shell(items.front())) {
    kind = LUX_SHELL_NODE;
    items = members = item_for_each(items.front().faces);
  }
  if (kind == 0 && items.size() <= leaf_size && std::ranges::none_of(items, is_shell)) {
    kind = static_cast<float>(items.size());
    for (const Item& item : items) {
      const ShadowFace& face = item.faces.front();
      const glm::vec4 spare(face.normal(), face.contact_metres());
      for (std::size_t i = 0; i < face_words; ++i) words.emplace_back(face.corners[i], spare[static_cast<int>(i)]);
    }
  } else {
    const std::size_t below = partition_by_area(items);
    append_subtree(items.first(below), leaf_size, words);
    append_subtree(items.subspan(below), leaf_size, words);
  }
  // The margin covers the rounding of the centre and of the shader's sums over it, and holds all that lies on a face.
  const vec3 farthest = max(abs(bounds.low), abs(bounds.high));
  const float margin = 2 * static_cast<float>(contact_share) * std::max({farthest.x, farthest.y, farthest.z});
  words[node] = {bounds.centre(), words.size()};
  words[node + 1] = {0.5F * (bounds.high - bounds.low) + margin, kind};
}

void require_room(std::size_t words) {
  if (words > most_words)
    refuse("too many triangles to shadow with: the largest texture that every device allows holds about three million");
}

// Its addresses start from 0.
Words tree_of(const Occluders& occluders) {
  require_room(face_words * occluders.triangles.size() / 2);
  validate(occluders);
  const ShadowFaces faces = faces_of(occluders);
  std::vector<Item> items = item_for_each(faces.loose);
  std::size_t count = items.size();
  for (const std::vector<ShadowFace>& shell : faces.shells) {
    items.push_back(item_of(shell));
    count += shell.size();
  }
  // A box costs far less to test than a face, so larger leaves only save room.
  const std::size_t leaf_size = count * (face_words + 2 * node_words) < most_words ? 1 : 8;
  Words words;
  if (!items.empty()) append_subtree(items, leaf_size, words);
  return words;
}

void append_tree(const Words& tree, Words& words) {
  const std::size_t start = words.size();
  require_room(start + tree.size());
  words.insert(words.end(), tree.begin(), tree.end());
  for (std::size_t node = start; node < words.size();) {
    words[node].w += static_cast<float>(start);
    node += node_words + face_words * static_cast<std::size_t>(std::max(words[node + 1].w, 0.0F));
  }
}

}  // namespace

std::vector<glm::vec4> shadow_trees(std::span<const Light> lights) {
  Words words(std::max<std::size_t>(lights.size(), 1), glm::vec4(0));
  std::map<const Occluders*, glm::vec4> records{{nullptr, glm::vec4(0)}};
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const auto [record, is_new] = records.try_emplace(lights[i].occluders.get(), words.size(), 0, 0, 0);
    if (is_new) {
      append_tree(derived<tree_of>(lights[i].occluders), words);
      record->second.y = static_cast<float>(words.size());
    }
    words[i] = record->second;
  }
  words.resize((words.size() + LUX_SHADOW_TREE_WIDTH - 1) / LUX_SHADOW_TREE_WIDTH * LUX_SHADOW_TREE_WIDTH,
               glm::vec4(0));
  return words;
}

}  // namespace lux
