#pragma once

#include <string>
#include <string_view>

namespace lux {

// "sRGB" if the profile's primaries and curves are sRGB's, whatever it calls itself. Any other profile gets a name
// made from its content, such as "ICC profile 1c291ca3".
std::string color_space_of(std::string_view profile);

// `kind` and a checksum, for a colour space that is known only by the bytes that define it.
std::string name_by_content(std::string_view kind, std::string_view bytes);

}  // namespace lux
