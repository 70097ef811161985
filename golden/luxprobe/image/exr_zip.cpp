#include "luxprobe/image/exr_zip.h"

#include <algorithm>
#include <cstring>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/vectorized.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

constexpr std::size_t vector_bytes = 16;

#if LUX_VECTOR_BYTES
using Bytes = std::uint8_t __attribute__((vector_size(vector_bytes)));

template <int by>
LUX_INLINE Bytes shifted(Bytes bytes) {
  return __builtin_shufflevector(Bytes{}, bytes, 16 - by, 17 - by, 18 - by, 19 - by, 20 - by, 21 - by, 22 - by, 23 - by,
                                 24 - by, 25 - by, 26 - by, 27 - by, 28 - by, 29 - by, 30 - by, 31 - by);
}

LUX_INLINE void add_up(std::uint8_t* deltas, std::size_t size) {
  Bytes last = Bytes{} + 128;
  for (std::size_t i = 0; i < size; i += sizeof(Bytes)) {
    Bytes sums;
    std::memcpy(&sums, deltas + i, sizeof sums);
    sums ^= 128;
    sums += shifted<1>(sums);
    sums += shifted<2>(sums);
    sums += shifted<4>(sums);
    sums += shifted<8>(sums);
    sums += last;
    std::memcpy(deltas + i, &sums, sizeof sums);
    last = __builtin_shufflevector(sums, sums, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15);
  }
}
#else
void add_up(std::uint8_t* deltas, std::size_t size) {
  for (std::size_t i = 1; i < size; ++i) deltas[i] = static_cast<std::uint8_t>(deltas[i - 1] + deltas[i] - 128);
}
#endif

// The writer put the even bytes before the odd ones, and stored each as its step from the last, plus 128. `deltas` has
// room for a whole last vector.
LUX_VECTORIZED void reconstruct(std::uint8_t* __restrict deltas, std::size_t size, std::uint8_t* __restrict rows) {
  add_up(deltas, size);
  for (std::size_t i = 0; i < size / 2; ++i) {
    rows[2 * i] = deltas[i];
    rows[2 * i + 1] = deltas[size / 2 + i];
  }
}

}  // namespace

std::string zip_exr_chunk(std::span<const std::uint8_t> rows) {
  const std::size_t half = rows.size() / 2;
  std::vector<std::uint8_t> sorted(rows.size() + 1, 128);  // The first byte's step is from 128.
  for (std::size_t i = 0; i < half; ++i) {
    sorted[1 + i] = rows[2 * i];
    sorted[1 + half + i] = rows[2 * i + 1];
  }
  std::vector<std::uint8_t> deltas(rows.size());
  std::transform(sorted.begin() + 1, sorted.end(), sorted.begin(), deltas.begin(),
                 [](std::uint8_t byte, std::uint8_t last) { return static_cast<std::uint8_t>(byte - last + 128); });
  std::string chunk = zlib_compress(deltas);
  if (chunk.size() >= rows.size()) chunk.assign(rows.begin(), rows.end());
  return chunk;
}

void ExrUnzipper::unpack(std::string_view chunk, std::span<std::uint8_t> rows) {
  if (chunk.size() == rows.size()) {  // What would not shrink is stored as it is.
    std::memcpy(rows.data(), chunk.data(), rows.size());
    return;
  }
  deltas_.resize(rows.size() + vector_bytes);
  inflater_.restart();
  inflater_.feed(chunk);
  if (inflater_.drain(deltas_) != rows.size() || !inflater_.finished()) fail_damaged("a block has the wrong size");
  reconstruct(deltas_.data(), rows.size(), rows.data());
}

}  // namespace lux
