#include "luxprobe/image/inflater.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>

#include "luxprobe/image/decoder.h"

namespace lux {

Inflater::Inflater() : state_(std::make_unique_for_overwrite<inflate_state>()) { restart(); }

Inflater::~Inflater() = default;

void Inflater::restart() {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
}

void Inflater::feed(std::string_view input) {
  state_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
  state_->avail_in = static_cast<std::uint32_t>(input.size());
}

std::size_t Inflater::drain(std::span<std::uint8_t> output) {
  std::size_t done = 0;
  while (done < output.size() && !finished()) {
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(output.size() - done, 1U << 30));
    const std::uint32_t input_before = state_->avail_in;
    state_->next_out = output.data() + done;
    state_->avail_out = room;
    if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) fail_damaged("its compressed data is corrupt");
    done += room - state_->avail_out;
    if (state_->avail_out == room && state_->avail_in == input_before) break;
  }
  return done;
}

bool Inflater::finished() const { return state_->block_state == ISAL_BLOCK_FINISH; }

}  // namespace lux
