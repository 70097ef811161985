// The entry of luxdiff-exr.so, which holds the image library's EXR decoder and is all that links OpenEXR.
#include "luxprobe/image/decoder.h"

extern "C" {
decltype(&lux::open_exr) lux_open_exr = lux::open_exr;
}
