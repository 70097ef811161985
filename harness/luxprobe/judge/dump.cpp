#include "luxprobe/judge/dump.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/image/color.h"
#include "luxprobe/image/write.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/outlines.h"

namespace lux {
namespace {

template <typename ValueAt>
Values fill_blocks(const Frame& frame, ValueAt value_at) {
  Values values(frame.size(), Rgb(0));
  std::vector<bool> is_judged(frame.size());
  for (const std::size_t pixel : frame.judged()) is_judged[pixel] = true;
  const int stride = frame.truth.stride;
  const auto sample_for = [&](int coordinate, int size) {
    const int sample = coordinate / stride * stride + stride / 2;
    return sample < size ? sample : sample - stride;
  };
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) {
      const std::size_t pixel = frame.index_of(x, y);
      const std::size_t sample = frame.index_of(sample_for(x, frame.width), sample_for(y, frame.height));
      if (frame.objects[pixel] != no_object && is_judged[sample]) values[pixel] = value_at(sample);
    }
  }
  return values;
}

// Six decades, from a float's rounding (indigo) to wholly wrong (pale yellow), the same in every frame.
std::string error_picture(const Frame& frame, const Values& errors) {
  std::vector<std::uint8_t> bytes;
  for (std::size_t pixel = 0; pixel < frame.size(); ++pixel) {
    const Rgb& error = errors[pixel];
    const double decades = std::log10(std::max({error.r, error.g, error.b, 1e-6}));
    const Rgb8 color = !is_finite(frame.rendered[pixel])   ? not_finite_color
                       : frame.objects[pixel] == no_object ? Rgb8{}
                                                           : heat_color(1 + decades / 6);
    bytes.insert(bytes.end(), color.begin(), color.end());
  }
  return encode_png(frame.width, frame.height, 3, bytes);
}

ImageFiles write_golden_scale(const Frame& frame, const Pixels& exempt, const Path& run_folder, const Path& folder) {
  const Truth& truth = frame.truth;
  Values scales = fill_blocks(frame, [&](std::size_t pixel) {
    const Rgb floor = truth.rounding_floor.empty() ? Rgb(0) : truth.brdf_gain * truth.rounding_floor[pixel];
    return glm::max(truth.scale[pixel], floor);
  });
  for (const std::size_t pixel : exempt) scales[pixel] = Rgb(INFINITY);
  const std::string file = (folder / frame.name).generic_string() + ".golden-scale.exr";
  write_exr(run_folder / file, image_of(frame, scales));
  return {.values = file};
}

}  // namespace

RgbImage image_of(const Frame& frame, const Values& values) {
  RgbImage image{frame.width, frame.height};
  image.values.reserve(3 * values.size());
  for (const glm::vec3 value : values) image.values.insert(image.values.end(), {value.r, value.g, value.b});
  return image;
}

FrameResult dump(const Frame& frame, const Path& run_folder, const Path& folder, std::optional<double> exposure) {
  const auto files = [&](std::string_view view) {
    const std::string stem = (folder / frame.name).generic_string() + std::string(view);
    return ImageFiles{stem + ".png", stem + ".exr"};
  };
  FrameResult result{.name = frame.name,
                     .width = frame.width,
                     .height = frame.height,
                     .exposure = exposure.value_or(exposure_for(frame.truth)),
                     .rendered = files(""),
                     .reference = files(".reference"),
                     .error = files(".error"),
                     .scale = {.values = files(".scale").values},
                     .reference_stride = frame.truth.stride,
                     .rasterised = frame.scene.has_value(),
                     .error_legend = {"0.0001%", "100%"}};
  const auto write = [&](const ImageFiles& names, const Values& values) {
    const RgbImage image = image_of(frame, values);
    write_png(run_folder / names.picture, image, result.exposure);
    write_exr(run_folder / names.values, image);
  };
  write(result.rendered, frame.rendered);
  // It is known at some pixels that are not judged, such as those on an engine's silhouettes.
  write(result.reference, frame.truth.stride == 1 ? frame.reference : fill_blocks(frame, [&](std::size_t pixel) {
          return frame.reference[pixel];
        }));

  const Values errors =
      fill_blocks(frame, [&](std::size_t pixel) { return relative_error(frame.truth, pixel, frame.rendered[pixel]); });
  write_file(run_folder / result.error.picture, error_picture(frame, errors));
  write_exr(run_folder / result.error.values, image_of(frame, errors));
  write_exr(run_folder / result.scale.values,
            image_of(frame, fill_blocks(frame, [&](std::size_t pixel) { return frame.truth.scale[pixel]; })));
  if (!frame.truth.rounding_floor.empty()) result.golden_scale = write_golden_scale(frame, {}, run_folder, folder);
  if (const std::optional<Noise>& noise = frame.observation.noise) {
    Values standard_errors = noise->variance;
    for (Rgb& each : standard_errors) each = glm::sqrt(each);
    result.noise.values = files(".noise").values;
    result.noise_samples = noise->samples;
    write_exr(run_folder / result.noise.values, image_of(frame, standard_errors));
  }
  return result;
}

void dump_knife_edges(const Frame& frame, const Path& run_folder, const Path& folder, FrameResult& result) {
  if (!frame.scene) {
    result.on_knife_edges = true;
    return;
  }
  Pixels exempt = pixels_on_outlines(*frame.scene);
  std::ranges::copy(pixels_on_edges_of_light(frame, frame.truth), std::back_inserter(exempt));
  if (!exempt.empty()) result.golden_scale = write_golden_scale(frame, exempt, run_folder, folder);
}

}  // namespace lux
