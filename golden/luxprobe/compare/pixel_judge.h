// Whether one pixel agrees with another, for runs of pixels at a time.
#pragma once

#include <cstdint>

#include "luxprobe/compare/pairing.h"

namespace lux::diff {

// The bits of a pixel's state, which is 0 if it agrees.
namespace state {
inline constexpr std::uint8_t color_differs = 1;
inline constexpr std::uint8_t data_differs = 2;  // In a channel that is not seen, such as depth.
inline constexpr std::uint8_t not_a_number = 4;
inline constexpr std::uint8_t differs = color_differs | data_differs | not_a_number;
inline constexpr std::uint8_t excused = 8;  // Replaces the others.
}  // namespace state

// Pixels judged at once: their values fit the first cache, and their squares 32 bits.
inline constexpr int block_pixels = 512;

struct Run {
  const std::uint8_t* reference_row = nullptr;
  const std::uint8_t* test_row = nullptr;
  int reference_x = 0;
  int test_x = 0;
  int y = 0;
  int count = 0;
};

struct Errors {
  double sum_of_squares = 0;
  double max = 0;

  void add(const Errors& other);
};

class PixelJudge {
 public:
  PixelJudge(const PartPair& pair, const ImageTolerances& tolerances);

  // A quick test that two whole rows need no judging.
  bool identical(const std::uint8_t* reference_row, const std::uint8_t* test_row) const;

  // Writes each pixel's state, and the largest error of its channels.
  Errors judge(const Run& run, std::uint8_t* states, float* errors) const;

 private:
  Errors judge_rgba8(const Run& run, std::uint8_t* states, float* errors) const;
  Errors judge_values(const Run& run, std::uint8_t* states, float* errors) const;
  double ulps_between(std::size_t channel, const Run& run, int pixel, double reference, double test) const;
  bool is_seen(std::size_t channel) const;

  const PartPair& pair_;
  const ImageTolerances& tolerances_;
  bool same_storage_;
  bool yiq_alone_;  // Then the channels that are seen have no limit of their own.
  double slack_;
};

}  // namespace lux::diff
