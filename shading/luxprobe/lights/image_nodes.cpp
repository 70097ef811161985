// The nodes are placed by k-means (Lloyd 1982), under a density that is part area and part light, so that a bare bulb
// gets one of its own. Their weights are those of Bayesian quadrature (O'Hagan 1991): the least mean squared error over
// smooth functions. They are kept from going negative, so that no lobe can give negative light.
#include "luxprobe/lights/image_nodes.h"

#include <algorithm>
#include <cmath>

namespace lux {
namespace {

constexpr int grid_side = 64;
constexpr int lloyd_rounds = 4;  // After each new node.
constexpr int solver_rounds = 200;

struct Speck {
  Vec2 place;  // In the image's own proportions, as most emitters show it.
  glm::dvec4 sums;
  double mass = 0;
};

double squared_gap(const Vec2& a, const Vec2& b) { return dot(a - b, a - b); }

std::vector<Speck> specks_of(const LightImage& image, Aperture aperture, const Vec2& stretch) {
  std::vector<Speck> specks;
  glm::dvec4 total(0);
  int cell = 0;
  for (const glm::dvec4& sums : sums_by_cell(image, aperture, grid_side)) {
    const int row = cell / grid_side;
    if (sums.a > 0) specks.push_back({((Vec2(cell % grid_side, row) + 0.5) * (2.0 / grid_side) - 1.0) * stretch, sums});
    total += sums;
    ++cell;
  }
  for (Speck& speck : specks) speck.mass = dot(speck.sums / max(total, 1e-300), glm::dvec4(1, 1, 1, 1));
  return specks;
}

struct Cluster {
  double mass = 0;
  Vec2 pull{0};
  Vec2 scatter{0};  // Each way, about its node.
};

// std::min_element would measure the best so far again at each step.
std::size_t nearest_of(const std::vector<Vec2>& places, const Vec2& point) {
  std::size_t nearest = 0;
  double least = INFINITY;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double gap = squared_gap(places[i], point);
    nearest = gap < least ? i : nearest;
    least = std::min(gap, least);
  }
  return nearest;
}

std::vector<Cluster> clusters_about(const std::vector<Vec2>& places, const std::vector<Speck>& specks) {
  std::vector<Cluster> clusters(places.size());
  for (const Speck& speck : specks) {
    const std::size_t nearest = nearest_of(places, speck.place);
    Cluster& cluster = clusters[nearest];
    const Vec2 offset = speck.place - places[nearest];
    cluster.mass += speck.mass;
    cluster.pull += speck.mass * offset;
    cluster.scatter += speck.mass * offset * offset;
  }
  return clusters;
}

// Each new node comes from splitting the cluster that is most scattered.
std::vector<Vec2> places_among(const std::vector<Speck>& specks, std::size_t count) {
  std::vector<Vec2> places{Vec2(0)};
  while (true) {
    std::vector<Cluster> clusters;
    for (int round = 0; round < lloyd_rounds; ++round) {
      clusters = clusters_about(places, specks);
      for (std::size_t i = 0; i < places.size(); ++i)
        places[i] += clusters[i].pull / std::max(clusters[i].mass, 1e-300);
    }
    if (places.size() == count) return places;
    const auto widest =
        std::ranges::max_element(clusters, {}, [](const Cluster& each) { return each.scatter.x + each.scatter.y; });
    const Vec2 spread = sqrt(widest->scatter / widest->mass);
    const Vec2 step = spread.x > spread.y ? Vec2(spread.x, 0) : Vec2(0, spread.y);
    Vec2& split = places[static_cast<std::size_t>(widest - clusters.begin())];
    split -= step;
    places.push_back(split + 2.0 * step);
  }
}

// How alike the functions to be integrated are at two places. For 32 nodes, most vary over the whole emitter and some
// over a few spacings. A rule of fewer is used only on far smoother ones.
double likeness(const Vec2& a, const Vec2& b, std::size_t nodes) {
  const double gap = squared_gap(a, b) * std::pow(static_cast<double>(nodes) / 32, 2);
  return 1 / std::pow(1 + gap / 0.4, 2) + 1.5 / std::pow(1 + gap / 2, 2);
}

// By Gauss-Seidel, with each weight held to 0 or more.
std::vector<glm::dvec4> weights_at(const std::vector<Vec2>& places, const std::vector<Speck>& specks) {
  const std::size_t count = places.size();
  std::vector<glm::dvec4> unmet(count, glm::dvec4(0));
  std::vector<double> between;
  glm::dvec4 wanted(0);
  for (const Speck& speck : specks) wanted += speck.sums;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Speck& speck : specks) unmet[i] += likeness(places[i], speck.place, count) * speck.sums;
    for (const Vec2& other : places) between.push_back(likeness(places[i], other, count));
  }
  std::vector<glm::dvec4> weights(count, glm::dvec4(0));
  for (int round = 0; round < solver_rounds; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      const glm::dvec4 change = max(unmet[i] / between[i * count + i], -weights[i]);
      weights[i] += change;
      for (std::size_t j = 0; j < count; ++j) unmet[j] -= between[i * count + j] * change;
    }
  }
  glm::dvec4 total(0);
  for (const glm::dvec4& weight : weights) total += weight;
  for (glm::dvec4& weight : weights) weight *= wanted / max(total, 1e-300);  // From afar, the mean is then exact.
  return weights;
}

}  // namespace

std::vector<gpu::LuxImageNode> nodes_of(const LightImage& image, Aperture aperture, std::size_t count) {
  const double aspect = aperture == Aperture::circle ? 1 : std::clamp(1.0 * image.width / image.height, 0.5, 2.0);
  const Vec2 stretch(std::sqrt(aspect), 1 / std::sqrt(aspect));
  const std::vector<Speck> specks = specks_of(image, aperture, stretch);
  const std::vector<Vec2> places = places_among(specks, count);
  const std::vector<glm::dvec4> weights = weights_at(places, specks);
  std::vector<gpu::LuxImageNode> nodes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    nodes.push_back({.light = weights[i], .area = static_cast<float>(weights[i].a), .place = places[i] / stretch});
  }
  return nodes;
}

}  // namespace lux
