# Writes the header OUTPUT, which holds the bytes of INPUT as lux::embedded::SYMBOL, aligned for SPIR-V's words.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace lux::embedded {
alignas(4) inline constexpr char ${SYMBOL}_bytes[] = \"${escaped}\";
inline constexpr std::string_view ${SYMBOL}(${SYMBOL}_bytes, sizeof ${SYMBOL}_bytes - 1);
}
")
