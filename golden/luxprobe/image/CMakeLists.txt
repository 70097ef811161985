find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET GLOBAL libjpeg)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET GLOBAL libtiff-4>=4.5)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
if(LUXPROBE_TESTS)
  find_package(PNG REQUIRED) # The oracle of the tests; the library itself never links it.
endif()

lux_library(image PUBLIC lux_base PRIVATE OpenEXR::OpenEXR PkgConfig::isal
            TEST PNG::PNG PkgConfig::jpeg PkgConfig::tiff PkgConfig::webp)

# These are not linked, but opened on demand (on_demand.h), by the versioned name that goes with their headers.
foreach(codec jpeg tiff webp)
  list(GET ${codec}_LINK_LIBRARIES 0 library)
  if(WIN32)
    file(STRINGS ${library} soname REGEX "^(lib)?${codec}[-0-9]*[.]dll$" LIMIT_COUNT 1) # An import library names its DLL.
    set_property(GLOBAL APPEND PROPERTY lux_codec_dlls ${${codec}_PREFIX}/bin/${soname})
  else()
    file(REAL_PATH ${library} library)
    string(REGEX MATCH "lib${codec}[.]so[.]([0-9]+)" soname ${library})
    set_property(GLOBAL APPEND PROPERTY lux_codec_packages lib${codec}${CMAKE_MATCH_1})
  endif()
  string(TOUPPER LUX_${codec}_LIBRARY macro)
  target_compile_definitions(lux_image PRIVATE ${macro}="${soname}")
  target_include_directories(lux_image SYSTEM PRIVATE ${${codec}_INCLUDE_DIRS})
endforeach()
lux_flags(SOURCES exr_zip.cpp png_expand.cpp png_filter.cpp samples.cpp FLAGS -O3)
# Objects of their own, so that only a program that calls them needs OpenEXR.
set_source_files_properties(exr_decoder.cpp write_exr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Always compiled, so that it cannot rot; a program only where the flags bring libFuzzer's coverage.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(png_fuzz png_fuzz.cpp)
  target_link_libraries(png_fuzz PRIVATE lux_image -fsanitize=fuzzer)
elseif(LUXPROBE_TESTS)
  add_library(png_fuzz OBJECT png_fuzz.cpp)
  target_link_libraries(png_fuzz PRIVATE lux_image)
endif()
