#include "luxprobe/reference/response.h"

#include <algorithm>

#include "luxprobe/reference/outline.h"

namespace lux::reference {
namespace {

constexpr double water_f0 = 0.02;

constexpr double square(double x) { return x * x; }

// Trowbridge and Reitz's normals, with Schlick's Fresnel.
struct Ggx {
  Vec3 view;
  Vec2 alpha;
  Masking masking;
  Vec2 stretch = 1.0 / alpha;
  Vec3 terms = masking_terms(masking, alpha.y, view.z, seen_area(view.x, view.y, view.z));
  double scale = 1 / (2 * pi * alpha.x * alpha.y);

  // (1 + 2 Lambda) times the cosine.
  double seen_area(double x, double y, double z) const {
    return std::sqrt(square(alpha.x * x) + square(alpha.y * y) + square(z));
  }

  // Plain numbers in and out, which lets the compiler run it on several directions at once.
  void at(double x, double y, double z, double& white, double& dark) const {
    const double sum_x = x + view.x;  // The half vector, at the length 2 v.h.
    const double sum_y = y + view.y;
    const double sum_z = z + view.z;
    const double sum_squared = square(sum_x) + square(sum_y) + square(sum_z);
    const double slope = square(stretch.x * sum_x) + square(stretch.y * sum_y) + square(sum_z);
    white = scale * square(sum_squared) * z / (square(slope) * (terms.x + z * terms.y + terms.z * seen_area(x, y, z)));
    const double glancing = 1 - std::sqrt(sum_squared) / 2;
    dark = white * (water_f0 + (1 - water_f0) * square(square(glancing)) * glancing);
  }
};

LUX_WIDE_VECTORS void ggx_rays(const Ggx& lobe, Rays& rays) {
  const Ggx ggx = lobe;
#pragma omp simd
  for (std::size_t i = 0; i < rays.used; ++i) {
    ggx.at(rays.x[i], rays.y[i], std::abs(rays.z[i]), rays.first[i], rays.second[i]);
  }
}

struct Streak {
  Vec3 view;
  Vec2 along;
  Vec2 stretch;

  // So low a view of plain GGX has unit length in the plane.
  Streak(Lobe lobe, const Vec3& to_eye, const Vec2& alpha)
      : view(to_eye), along(lobe == Lobe::ggx ? Vec2(to_eye) : Vec2(1, 0)), stretch(1.0 / alpha) {}

  double offset(double x, double y, double z) const {
    const double sum_x = x + view.x;
    const double sum_y = y + view.y;
    const double lengthwise = stretch.x * (along.x * sum_x + along.y * sum_y);
    return stretch.y * (along.x * sum_y - along.y * sum_x) / std::sqrt(square(lengthwise) + square(z + view.z));
  }
};

LUX_WIDE_VECTORS Rays::Lanes streak_offsets(const Streak& of_lobe, const Rays& rays) {
  const Streak streak = of_lobe;
  Rays::Lanes offsets;
#pragma omp simd
  for (std::size_t i = 0; i < rays.used; ++i) offsets[i] = streak.offset(rays.x[i], rays.y[i], rays.z[i]);
  return offsets;
}

// The pair's second member, under a Fresnel term that has no vector form.
double dark_under(Fresnel fresnel, double white, const Vec3& light, const Vec3& view) {
  return white * std::lerp(water_f0, 1.0, grazing_share(fresnel, length(light + view) / 2));
}

LUX_WIDE_VECTORS void burley_rays(const DiffuseLobe& lobe, Rays& rays) {
  const DiffuseLobe burley = lobe;
#pragma omp simd
  for (std::size_t i = 0; i < rays.used; ++i) {
    rays.first[i] = burley.retro_reflection(rays.x[i], rays.y[i], rays.z[i]) * rays.z[i] * (1 / pi);
    rays.second[i] = rays.first[i];
  }
}

// Estevez and Kulla's "Charlie" normals (2017), with the visibility of Neubelt and Pettineo (2013).
double sheen(const Vec3& light, const Vec3& view, double alpha) {
  const Vec3 half = normalize(light + view);
  const double normals = (2 + 1 / alpha) / (2 * pi) * std::pow(square(half.x) + square(half.y), 0.5 / alpha);
  return normals * light.z / (4 * (light.z + view.z - light.z * view.z));
}

double henyey_greenstein(double cos_turn, double asymmetry) {
  const double base = 1 + square(asymmetry) - 2 * asymmetry * cos_turn;
  return (1 - square(asymmetry)) / (4 * pi * base * std::sqrt(base));
}

Pair tinted(double white) { return {white, water_f0 * white}; }

Basis basis_of(const Surface& surface) {
  const Vec3 z = normalize(surface.lobe == Lobe::medium ? surface.view : surface.normal);
  const Vec3 y = surface.lobe == Lobe::anisotropic_ggx ? normalize(cross(z, surface.tangent)) : perpendicular(z);
  return {cross(y, z), y, z};
}

Vec3 raised_to_grazing(const Vec3& view) {
  if (view.z >= least_view_cosine) return view;
  const Vec2 heading = view.x == 0 && view.y == 0 ? Vec2(1, 0) : normalize(Vec2(view));
  return {heading * std::sqrt(1 - square(least_view_cosine)), least_view_cosine};
}

}  // namespace

Rgb at_f0(const Pair& pair, const Rgb& f0, double f90) {
  const Rgb of_white = (f0 - water_f0 * f90) / (1 - water_f0);
  return max(pair.y * (f90 - of_white) + pair.x * of_white, 0.0);
}

Rgb error_at_f0(const Pair& error, const Rgb& f0, double f90) {
  return (abs(f0 - water_f0 * f90) * error.x + abs(f90 - f0) * error.y) / (1 - water_f0);
}

Response::Response(const Surface& surface, const Laws& laws)
    : lobe_(surface.lobe),
      basis_(basis_of(surface)),
      view_(raised_to_grazing(basis_.to_local(normalize(surface.view)))),
      alpha_(square(clamped_roughness(surface, laws))),
      masking_(laws.masking),
      fresnel_(laws.fresnel),
      shininess_(surface.shininess),
      asymmetry_(surface.anisotropy) {
  if (lobe_ == Lobe::anisotropic_ggx) alpha_.x = std::lerp(alpha_.y, 1.0, square(surface.anisotropy));
}

Pair Response::lobe_at(const Vec3& unit) const {
  if (lobe_ != Lobe::medium && unit.z <= 0) return Pair(0);
  if (diffuse_) return Pair(diffuse_->shape(unit) * unit.z / pi);
  switch (lobe_) {
    case Lobe::sheen:
      return tinted(sheen(unit, view_, alpha_.y));
    case Lobe::phong:
      return tinted(std::pow(std::max(dot(mirror(), unit), 0.0), shininess_) / pi);
    case Lobe::blinn_phong:
      return tinted(std::pow(normalize(unit + view_).z, shininess_) / pi);
    case Lobe::medium:
      return Pair(henyey_greenstein(-dot(unit, view_), asymmetry_) * (transmittance_ ? transmittance_(unit) : 1));
    case Lobe::fresnel_diffuse:
      return Pair(0);
    case Lobe::ggx:
    case Lobe::anisotropic_ggx:
      break;
  }
  Pair pair;
  Ggx{view_, alpha_, masking_}.at(unit.x, unit.y, unit.z, pair.x, pair.y);
  if (fresnel_ != Fresnel::schlick) pair.y = dark_under(fresnel_, pair.x, unit, view_);
  return pair;
}

Pair Response::at(const Vec3& unit) const {
  const Pair pair = lobe_at(unit);
  return with_diffuse_ ? Pair(pair.x, std::abs(unit.z)) : pair;
}

void Response::at(Rays& rays) const {
  if (holds_ggx() && !with_diffuse_) {
    ggx_rays({view_, alpha_, masking_}, rays);
    for (std::size_t i = 0; i < rays.used && fresnel_ != Fresnel::schlick; ++i) {
      rays.second[i] = dark_under(fresnel_, rays.first[i], rays.direction(i), view_);
    }
    return;
  }
  if (diffuse_ && !diffuse_->fades) {
    burley_rays(*diffuse_, rays);
    return;
  }
  for (std::size_t i = 0; i < rays.used; ++i) {
    const Pair pair = at(rays.direction(i));
    rays.first[i] = pair.x;
    rays.second[i] = pair.y;
  }
}

double Response::off_streak(const Vec3& unit) const {
  return Streak(lobe_, view_, alpha_).offset(unit.x, unit.y, unit.z);
}

Rays::Lanes Response::off_streak(const Rays& rays) const { return streak_offsets({lobe_, view_, alpha_}, rays); }

double Response::width() const {
  switch (lobe_) {
    case Lobe::sheen:
    case Lobe::fresnel_diffuse:
      return 1;
    case Lobe::phong:
      return std::sqrt(1 / (shininess_ + 1));
    case Lobe::blinn_phong:
      return std::sqrt(2 / (shininess_ + 2));
    case Lobe::medium:
      return (1 - std::abs(asymmetry_)) / 2;
    case Lobe::ggx:
    case Lobe::anisotropic_ggx:
      break;
  }
  return std::sqrt(alpha_.x * alpha_.y);
}

Vec3 Response::peak() const {
  if (diffuse_) return {0, 0, 1};
  if (lobe_ == Lobe::medium) return asymmetry_ > 0 ? -view_ : view_;
  // Shadowing darkens a band of about the lobe's width along the horizon, and so lifts the peak of a grazing view.
  return normalize(Vec3(-view_.x, -view_.y, std::sqrt(square(view_.z) + square(width()))));
}

Focus Response::focus(const Vec3& pole) const {
  if (diffuse_) return {pole, 1, Vec3(0)};
  // A lobe changes over its own width at its peak, and elsewhere over the distance from there.
  if (lobe_ == Lobe::medium || lobe_ == Lobe::phong) {
    const Vec3 miss = pole - peak();
    return {pole, std::max(1.0, 1 / std::sqrt(4 * square(width()) + dot(miss, miss))), Vec3(0)};
  }
  // The half vector turns half as fast as the light in their common plane, and 1 / |l + v| as fast across it.
  const Vec3 sum = pole + view_;
  const double sum_squared = std::max(dot(sum, sum), square(width()));
  const double scale = std::sqrt(std::lerp(square(width()), 1.0, (square(sum.x) + square(sum.y)) / sum_squared));
  return {pole, std::max(1.0, 0.5 / scale), cross(pole, view_) / (sum_squared * scale)};
}

}  // namespace lux::reference
