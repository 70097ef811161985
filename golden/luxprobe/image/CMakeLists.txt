find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
if(LUXPROBE_TESTS)
  find_package(PNG REQUIRED) # The oracle of the tests; the library itself never links it.
endif()

lux_library(image PUBLIC lux_base PRIVATE OpenEXR::OpenEXR PkgConfig::isal TEST PNG::PNG)
set_source_files_properties(exr_zip.cpp png_expand.cpp png_filter.cpp samples.cpp PROPERTIES COMPILE_OPTIONS -O3)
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
