#include "luxprobe/image/formats.h"

#include <algorithm>
#include <cctype>

#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/byte_reader.h"

namespace lux {
namespace {

using namespace std::string_view_literals;
using Content = std::string_view;

template <typename... Signatures>
bool has_at(Content bytes, std::size_t offset, Signatures... signatures) {
  return offset <= bytes.size() && (bytes.substr(offset).starts_with(signatures) || ...);
}

bool has_brand(Content bytes, std::string_view brands) {
  return has_at(bytes, 4, "ftyp") && bytes.size() >= 12 && brands.find(bytes.substr(8, 4)) != Content::npos;
}

// Its first image follows its list of images.
bool starts_as_icon(Content bytes) {
  return has_at(bytes, 0, "\0\0\1\0"sv, "\0\0\2\0"sv) &&
         little_endian(bytes, 18, 4) == 6 + 16 * little_endian(bytes, 4, 2);
}

bool starts_as_svg(Content bytes) {
  const Content start = bytes.substr(0, 1024);
  const std::size_t root = start.find("<svg");
  return root != Content::npos && start.find_first_not_of("\xEF\xBB\xBF \t\r\n") == start.find('<') &&
         start.substr(0, root).find("html") == Content::npos;
}

// TGA comes last, since it has no signature.
constexpr ImageFormat image_formats[] = {
    {"PNG", "png apng ", [](Content b) { return b.starts_with(png_signature); }, open_png},
    {"OpenEXR", "exr sxr mxr ", [](Content b) { return b.starts_with("\x76\x2F\x31\x01"); }, open_exr},
    {"JPEG", "jpg jpeg jpe jfif mpo ", [](Content b) { return b.starts_with("\xFF\xD8\xFF"); }, open_jpeg},
    {"WebP", "webp ", [](Content b) { return b.starts_with("RIFF") && has_at(b, 8, "WEBP"); }, open_webp},
    {"TIFF", "tif tiff tx ", [](Content b) { return has_at(b, 0, "II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv); },
     open_tiff},
    {"Radiance HDR", "hdr rgbe xyze ", [](Content b) { return has_at(b, 0, "#?RADIANCE", "#?RGBE", "#?AUTOPANO"); },
     open_radiance},
    {"Netpbm", "pbm pgm ppm pnm pam pfm ", starts_as_pnm, open_pnm},
    {"BMP", "bmp dib ", starts_as_bmp, open_bmp},

    {"ASTC", "astc ", [](Content b) { return b.starts_with("\x13\xAB\xA1\x5C"); }},
    {"AVIF", "avif ", [](Content b) { return has_brand(b, "avif avis"); }},
    {"Basis Universal", "basis "},
    {"camera raw", "arw cr2 cr3 dng nef orf raf rw2 ",
     [](Content b) { return has_brand(b, "crx ") || has_at(b, 0, "FUJIFILMCCD", "IIRO", "IIU\0"sv); }},
    {"Cineon", "cin ", [](Content b) { return has_at(b, 0, "\x80\x2A\x5F\xD7", "\xD7\x5F\x2A\x80"); }},
    {"DDS", "dds ", [](Content b) { return b.starts_with("DDS |\0"sv); }},
    {"DICOM", "dcm ", [](Content b) { return has_at(b, 128, "DICM"); }},
    {"DPX", "dpx ", [](Content b) { return has_at(b, 0, "SDPX\0"sv, "XPDS"); }},
    {"farbfeld", "", [](Content b) { return b.starts_with("farbfeld"); }},
    {"FITS", "fits ", [](Content b) { return b.starts_with("SIMPLE  ="); }},
    {"GIF", "gif ", [](Content b) { return has_at(b, 0, "GIF87a", "GIF89a"); }},
    {"GIMP", "xcf ", [](Content b) { return b.starts_with("gimp xcf"); }},
    {"HEIF", "heic heif ", [](Content b) { return has_brand(b, "heic heix hevc mif1 msf1"); }},
    {"icon", "ico icns ", [](Content b) { return starts_as_icon(b) || b.starts_with("icns\0"sv); }},
    {"IFF", "iff ilbm ", [](Content b) { return has_at(b, 0, "FORM", "FOR4") && has_at(b, 8, "CIMG", "ILBM"); }},
    {"JPEG 2000", "jp2 j2k j2c jpx ",
     [](Content b) { return has_at(b, 4, "jP  ") || b.starts_with("\xFF\x4F\xFF\x51"); }},
    {"JPEG XL", "jxl ", [](Content b) { return has_at(b, 4, "JXL \r\n") || b.starts_with("\xFF\x0A"); }},
    {"JPEG XR", "jxr wdp ", [](Content b) { return b.starts_with("II\xBC"); }},
    {"Krita or OpenRaster", "kra ora ",
     [](Content b) { return has_at(b, 30, "mimetypeapplication/x-krita", "mimetypeimage/"); }},
    {"KTX", "ktx ktx2 ", [](Content b) { return b.starts_with("\xABKTX "); }},
    {"MIFF", "miff ", [](Content b) { return b.starts_with("id=ImageMagick"); }},
    {"MNG or JNG", "mng jng ", [](Content b) { return has_at(b, 1, "MNG\r\n", "JNG\r\n"); }},
    {"PCX", "pcx ", [](Content b) { return has_at(b, 0, "\x0A\x05\x01\x01", "\x0A\x05\x01\x08"); }},
    {"Photoshop", "psd psb ", [](Content b) { return b.starts_with("8BPS"); }},
    {"PowerVR", "pvr ", [](Content b) { return b.starts_with("PVR\3"); }},
    {"Ptex", "ptx ", [](Content b) { return b.starts_with("Ptex\1"); }},
    {"QOI", "qoi ", [](Content b) { return b.starts_with("qoif"); }},
    {"RLA", "rla "},
    {"SGI", "sgi ", [](Content b) { return has_at(b, 0, "\x01\xDA\0"sv, "\x01\xDA\1") && big_endian(b, 3, 1) <= 2; }},
    {"Softimage", "", [](Content b) { return b.starts_with("\x53\x80\xF6\x34"); }},
    {"Sun raster", "ras ", [](Content b) { return b.starts_with("\x59\xA6\x6A\x95"); }},
    {"SVG", "svg svgz ", starts_as_svg},
    {"X11", "xbm xpm xwd ", [](Content b) { return b.starts_with("/* XPM */"); }},

    {"TGA", "tga ", starts_as_tga, open_tga},
};

template <typename Test>
const ImageFormat* first_format(const Test& test) {
  const ImageFormat* format = std::ranges::find_if(image_formats, test);
  return format == std::end(image_formats) ? nullptr : format;
}

}  // namespace

const ImageFormat* format_by_content(std::string_view bytes) {
  return first_format([bytes](const ImageFormat& format) { return format.starts != nullptr && format.starts(bytes); });
}

const ImageFormat* format_by_name(std::string_view file_name) {
  const std::size_t dot = file_name.rfind('.');
  if (dot == std::string_view::npos) return nullptr;
  std::string word = std::string(file_name.substr(dot + 1)) + ' ';
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return first_format([&](const ImageFormat& format) {
    return format.extensions.starts_with(word) || format.extensions.find(' ' + word) != std::string_view::npos;
  });
}

const ImageFormat* unsupported_format(std::string_view bytes, std::string_view file_name) {
  const ImageFormat* format = format_by_content(bytes);
  if (format == nullptr) format = format_by_name(file_name);
  return format != nullptr && format->open == nullptr ? format : nullptr;
}

}  // namespace lux
