#include "luxprobe/lights/ies_symmetry.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <vector>

#include "luxprobe/lights/refusal.h"

namespace lux {
namespace {

// The candela at every vertical angle, by horizontal angle.
using Slices = std::map<double, std::vector<double>>;

void mirror_about(double angle, Slices& slices) {
  for (const auto& [horizontal, slice] : Slices(slices)) {
    // Rounded, so that 360 - 359.9 meets 0.1.
    slices.try_emplace(std::round((2 * angle - horizontal) * 1e9) / 1e9, slice);
  }
}

double widest_step(const std::vector<double>& angles) {
  double widest = 0;
  for (std::size_t i = 1; i < angles.size(); ++i) widest = std::max(widest, angles[i] - angles[i - 1]);
  return widest;
}

// From slices that go once round, starting anywhere, to those from 0 to 360.
Slices from_zero(const Slices& round) {
  Slices slices;
  for (const auto& [angle, slice] : round) slices.try_emplace(angle < 0 ? angle + 360 : angle, slice);
  const auto [first, first_slice] = *slices.begin();
  const auto [last, last_slice] = *slices.rbegin();
  const double gap = first + 360 - last;
  std::vector<double> seam = first_slice;
  for (std::size_t v = 0; first > 0 && v < seam.size(); ++v) seam[v] = std::lerp(seam[v], last_slice[v], first / gap);
  slices.try_emplace(0, seam);
  slices.try_emplace(360, seam);
  return slices;
}

Slices all_round(Slices slices, const std::vector<double>& listed) {
  const double first = listed.front();
  const double last = listed.back();
  if (first < -180 || last > 360 || last - first > 360) {
    refuse("its horizontal angles run from {} to {}, which is not within one turn", first, last);
  }
  if (first == 0 && last == 90) {
    mirror_about(90, slices);
    mirror_about(180, slices);
  } else if (last - first == 180 && std::fmod(first, 90) == 0) {
    mirror_about(first == 180 ? first : first + 180, slices);
    if (first == 90) {  // Now 90 to 450.
      while (slices.rbegin()->first > 360) {
        auto slice = slices.extract(std::prev(slices.end()));
        slice.key() -= 360;
        slices.insert(std::move(slice));
      }
    }
  } else if (listed.size() > 1 && first + 360 - last > 1.5 * widest_step(listed)) {
    refuse(
        "its horizontal angles run from {} to {}; type C needs one angle, 0 to 90, 0 to 180, 90 to 270, or all round",
        first, last);
  }
  return from_zero(slices);
}

}  // namespace

Profile unfolded(const Profile& listed) {
  Slices slices;
  const auto count = std::ssize(listed.vertical);
  auto next = listed.candela.begin();
  for (const double angle : listed.horizontal) {
    slices[angle].assign(next, next + count);
    next += count;
  }

  if (listed.type == Profile::Type::c) {
    slices = all_round(slices, listed.horizontal);
  } else if (listed.horizontal.size() < 2 || listed.horizontal.front() < -90 || listed.horizontal.back() > 90) {
    refuse("its horizontal angles run from {} to {}; type B needs a range within -90 to 90", listed.horizontal.front(),
           listed.horizontal.back());
  } else if (listed.horizontal.front() == 0) {
    mirror_about(0, slices);
  }

  Profile profile{.type = listed.type, .vertical = listed.vertical, .file = listed.file};
  for (const auto& [angle, slice] : slices) {
    profile.horizontal.push_back(angle);
    profile.candela.insert(profile.candela.end(), slice.begin(), slice.end());
  }
  return profile;
}

}  // namespace lux
