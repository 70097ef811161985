// The image formats that are known, whether or not they are read.
#pragma once

#include <memory>
#include <string_view>

namespace lux {

class ImageDecoder;

struct ImageFormat {
  std::string_view name;
  std::string_view extensions;                                              // In lower case, each followed by a space.
  bool (*starts)(std::string_view bytes) = nullptr;                         // Null if only a file's name tells.
  std::unique_ptr<ImageDecoder> (*open)(std::string_view bytes) = nullptr;  // Null if it is not read.
};

// The format that `bytes` start as, or null.
const ImageFormat* format_by_content(std::string_view bytes);

// The format that the extension of a file's name stands for, in any case, or null.
const ImageFormat* format_by_name(std::string_view file_name);

// The format of a file that is known to be an image, by its content or else by its name, and is not read. Or null.
const ImageFormat* unsupported_format(std::string_view bytes, std::string_view file_name);

}  // namespace lux
