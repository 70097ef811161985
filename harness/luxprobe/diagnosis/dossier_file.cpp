// A dossier on its way from a probe's process to the run's.
#include <fmt/core.h>

#include <map>

#include "luxprobe/diagnosis/dossier.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/model/profile.h"

namespace lux::diagnosis {
namespace {

// Where a reading's lights lie among all those of the file.
struct LightRange {
  std::size_t first;
  std::size_t count;
};

std::string file_header() {
  return fmt::format("{} {} {} {}\n", version(), sizeof(Laws), sizeof(Light), sizeof(Reading));
}

template <typename T>
void append_list(std::string& bytes, const std::vector<T>& list) {
  static_assert(std::is_trivially_copyable_v<T>);
  const std::size_t count = list.size();
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(list.data()), count * sizeof(T));
}

template <typename T>
std::vector<T> take_list(std::string_view& bytes) {
  std::size_t count = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&count), sizeof count));
  std::vector<T> list(std::min(count, bytes.size() / sizeof(T)));
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(list.data()), list.size() * sizeof(T)));
  return list;
}

void append(std::string& bytes, const LightImage& image) {
  append_list(bytes, std::vector{image.width, image.height});
  append_list(bytes, image.texels);
}

void take(std::string_view& bytes, LightImage& image) {
  const std::vector<int> size = take_list<int>(bytes);
  image = {size.at(0), size.at(1), take_list<glm::vec3>(bytes)};
}

void append(std::string& bytes, const Profile& profile) {
  append_list(bytes, std::vector{profile.type});
  for (const auto* numbers : {&profile.vertical, &profile.horizontal, &profile.candela}) append_list(bytes, *numbers);
}

void take(std::string_view& bytes, Profile& profile) {
  profile = {take_list<Profile::Type>(bytes).at(0), take_list<double>(bytes), take_list<double>(bytes),
             take_list<double>(bytes)};
}

// What each light refers to by this member, as a number from 1; and then each such thing, once.
template <typename T>
void append_shared(std::string& bytes, std::span<const Light> lights, std::shared_ptr<const T> Light::* member) {
  std::map<const T*, std::size_t> numbers{{nullptr, 0}};
  std::vector<std::size_t> of_lights;
  std::string things;
  for (const Light& light : lights) {
    const auto [number, is_new] = numbers.try_emplace((light.*member).get(), numbers.size());
    if (is_new) append(things, *number->first);
    of_lights.push_back(number->second);
  }
  append_list(bytes, of_lights);
  bytes += things;
}

template <typename T>
void take_shared(std::string_view& bytes, std::span<Light> lights, std::shared_ptr<const T> Light::* member) {
  const std::vector<std::size_t> of_lights = take_list<std::size_t>(bytes);
  std::vector<std::shared_ptr<T>> things(1);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (of_lights.at(i) == things.size()) take(bytes, *things.emplace_back(std::make_shared<T>()));
    lights[i].*member = things.at(of_lights[i]);
  }
}

void append_lights(std::string& bytes, std::span<const Light> lights) {
  append_list(bytes, std::vector{lights.size()});
  std::vector<Vec3> axes;
  for (Light bare : lights) {
    axes.insert(axes.end(), {bare.direction, bare.right});  // Without its image or profile, its type may lack them.
    bare.image = nullptr;
    bare.profile = nullptr;
    bare.occluders = nullptr;
    const std::string json = format_light(bare);
    append_list(bytes, std::vector(json.begin(), json.end()));
  }
  append_list(bytes, axes);
  append_shared(bytes, lights, &Light::image);
  append_shared(bytes, lights, &Light::profile);
}

std::vector<Light> take_lights(std::string_view& bytes) {
  std::vector<Light> lights(take_list<std::size_t>(bytes).at(0));
  for (Light& light : lights) {
    const std::vector<char> json = take_list<char>(bytes);
    light = parse_light({json.data(), json.size()});
  }
  const std::vector<Vec3> axes = take_list<Vec3>(bytes);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    lights[i].direction = axes.at(2 * i);
    lights[i].right = axes.at(2 * i + 1);
  }
  take_shared(bytes, lights, &Light::image);
  take_shared(bytes, lights, &Light::profile);
  return lights;
}

}  // namespace

void write_dossier(const Path& file, const Dossier& dossier) {
  std::vector<Light> lights;
  std::vector<LightRange> ranges;
  std::map<const Light*, std::size_t> places;  // The readings of a scene share their lights.
  for (const Reading& reading : dossier.readings) {
    const auto [place, is_new] = places.try_emplace(reading.lights.data(), lights.size());
    if (is_new) lights.insert(lights.end(), reading.lights.begin(), reading.lights.end());
    ranges.push_back({place->second, reading.lights.size()});
  }
  std::string bytes = file_header();
  append_list(bytes, std::vector{dossier.laws});
  append_lights(bytes, lights);
  append_list(bytes, ranges);
  append_list(bytes, dossier.readings);
  append_list(bytes, dossier.complaints);
  write_file(file, bytes);
}

std::optional<Dossier> read_dossier(const Path& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  const std::string whole = read_file(file, SIZE_MAX);
  if (!whole.starts_with(file_header())) return std::nullopt;
  std::string_view bytes = std::string_view(whole).substr(file_header().size());
  Dossier dossier{.laws = take_list<Laws>(bytes).at(0)};
  dossier.lights = std::make_shared<const std::vector<Light>>(take_lights(bytes));
  const std::vector<LightRange> ranges = take_list<LightRange>(bytes);
  dossier.readings = take_list<Reading>(bytes);
  dossier.complaints = take_list<Complaint>(bytes);
  for (std::size_t i = 0; i < dossier.readings.size(); ++i) {
    dossier.readings[i].lights = std::span(*dossier.lights).subspan(ranges.at(i).first, ranges[i].count);
  }
  return dossier;
}

}  // namespace lux::diagnosis
