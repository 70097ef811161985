# Writes the header OUTPUT, which holds the bytes of INPUT as lux::embedded::SYMBOL, aligned for SPIR-V's words. That is
# a string_view, or with PACKED a PackedSpirv.
set(view "{${SYMBOL}_bytes, sizeof ${SYMBOL}_bytes - 1}")
if(PACKED)
  file(SIZE ${INPUT} size)
  file(ARCHIVE_CREATE OUTPUT ${INPUT}.zst PATHS ${INPUT} FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
  set(INPUT ${INPUT}.zst)
  set(header "\"luxprobe/vulkan/packed_spirv.h\"")
  set(definition "PackedSpirv ${SYMBOL}{${view}, ${size}}")
else()
  set(header <string_view>)
  set(definition "std::string_view ${SYMBOL}${view}")
endif()

file(READ ${INPUT} hex HEX)
string(REPEAT . 2000 line) # MSVC limits the length of one literal.
string(REGEX REPLACE "(${line})" "\\1\"\n\"" lines "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" escaped "${lines}")
file(WRITE ${OUTPUT} "#pragma once
#include ${header}
namespace lux::embedded {
alignas(4) inline constexpr char ${SYMBOL}_bytes[] = \"${escaped}\";
inline constexpr ${definition};
}
")
