// fmt's shared library would load the shared C++ library, and Debian has no static one. So the few functions of it that
// luxdiff calls are compiled here, once, instead of in every file. Taking an address makes the compiler emit one.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

[[gnu::used]] std::string (*const to_string)(fmt::string_view, fmt::format_args) = fmt::vformat;
[[gnu::used]] void (*const to_stdout)(fmt::string_view, fmt::format_args) = fmt::vprint;
[[gnu::used]] void (*const to_file)(std::FILE*, fmt::string_view, fmt::format_args) = fmt::vprint;

}  // namespace
