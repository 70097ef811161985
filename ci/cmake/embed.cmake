# Writes the header OUTPUT, which holds the bytes of INPUT as lux::embedded::SYMBOL, aligned for SPIR-V's words.
file(READ ${INPUT} hex HEX)
string(REPEAT . 2000 line) # MSVC limits the length of one literal.
string(REGEX REPLACE "(${line})" "\\1\"\n\"" lines "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" escaped "${lines}")
file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace lux::embedded {
alignas(4) inline constexpr char ${SYMBOL}_bytes[] = \"${escaped}\";
inline constexpr std::string_view ${SYMBOL}(${SYMBOL}_bytes, sizeof ${SYMBOL}_bytes - 1);
}
")
