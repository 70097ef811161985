#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

struct inflate_state;  // NOLINT(readability-identifier-naming): ISA-L's name.

namespace lux {

// A zlib stream, inflated by ISA-L: fed in pieces and drained in pieces. Throws if it is damaged.
class Inflater {
 public:
  Inflater();
  ~Inflater();

  void restart();
  // Only once `drain` has come short. `input` must stay valid until it comes short again.
  void feed(std::string_view input);
  // How many bytes it wrote: fewer than asked if the input ran out or the stream ended.
  std::size_t drain(std::span<std::uint8_t> output);
  // Whether the stream has ended, with the right checksum.
  bool finished() const;

 private:
  std::unique_ptr<inflate_state> state_;
};

}  // namespace lux
