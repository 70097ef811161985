#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

// Deflate blocks that end on a byte, and may refer to the `history` before them. That must not be empty: with none,
// ISA-L hashes the address of its state in place of the third byte, and equal inputs now and then pack differently.
std::string deflate_piece(std::span<const std::uint8_t> history, std::span<const std::uint8_t> bytes) {
  const std::size_t capacity = bytes.size() + bytes.size() / 4 + 1024;  // Noise grows by under an eighth.
  const auto output = std::make_unique_for_overwrite<std::uint8_t[]>(capacity);
  const auto workspace = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.get();
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->flush = SYNC_FLUSH;
  isal_deflate_set_dict(stream.get(), const_cast<std::uint8_t*>(history.data()),
                        static_cast<std::uint32_t>(history.size()));
  stream->next_in = const_cast<std::uint8_t*>(bytes.data());
  stream->avail_in = static_cast<std::uint32_t>(bytes.size());
  stream->next_out = output.get();
  stream->avail_out = static_cast<std::uint32_t>(capacity);
  if (isal_deflate(stream.get()) != COMP_OK || stream->avail_in != 0 || stream->avail_out == 0) {
    fail("cannot compress {} bytes", bytes.size());
  }
  return {reinterpret_cast<const char*>(output.get()), stream->total_out};
}

}  // namespace

std::string zlib_compress(std::span<const std::uint8_t> bytes) {
  using namespace std::string_view_literals;
  constexpr std::size_t piece_bytes = std::size_t{256} << 10;  // Fixed, so that the count of cores changes no byte.
  std::vector<std::string> pieces((bytes.size() + piece_bytes - 2) / piece_bytes);
  parallel_for(pieces.size(), [&](std::size_t i) {
    const std::size_t start = 1 + i * piece_bytes;
    pieces[i] = deflate_piece(bytes.first(start).last(std::min<std::size_t>(start, ISAL_DEF_HIST_SIZE)),
                              bytes.subspan(start, std::min(piece_bytes, bytes.size() - start)));
  });

  // The header; a stored block with the first byte, as the first piece's history; the pieces; an empty last block.
  std::string stream = "\x78\x01";
  if (!bytes.empty()) stream.append("\0\1\0\xFE\xFF"sv).push_back(static_cast<char>(bytes[0]));
  for (const std::string& piece : pieces) stream += piece;
  stream.append("\3\0"sv).append(big_endian_bytes(isal_adler32(1, bytes.data(), bytes.size())));
  return stream;
}

}  // namespace lux
