cmake_minimum_required(VERSION 3.25)
project(luxprobe VERSION 0.1.0 DESCRIPTION "Proves real-time lighting right" LANGUAGES C CXX)

option(LUXPROBE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LUXPROBE_VULKAN "Build luxprobe and its probes; without this, only luxdiff and the lighting libraries" ON)
option(LUXPROBE_UNITY "Compile each folder as one file, which parses its heavy headers once" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD ${LUXPROBE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(MSVC)
  add_compile_options(/W3 /utf-8 /permissive- /bigobj /Zc:preprocessor /wd4068) # The last: pragmas for other compilers.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers)
  set(lux_gnu_flags ON) # Whether the compiler takes GCC's flags.
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(lux_gnu_flags AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  add_compile_options(-ffp-contract=off) # So that Arm draws the same random cases as x86, and gives the same reference.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND lux_gnu_flags)
  # Without this, Clang 19 leaves out constructors that only a function with target_clones calls.
  add_compile_options("SHELL:-Xclang -mno-constructor-aliases")
  add_compile_options(-Wno-pass-failed) # `omp simd` is a hint here, which Clang declines for a maximum of doubles.
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # GCC guesses that a returned reference points into a temporary argument, as in probe.render("name", scene()).
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
if(LUXPROBE_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  find_package(benchmark REQUIRED)
  include(GoogleTest)
  add_custom_target(all_tests) # With what they run, but no benchmarks.
endif()
include(ci/cmake/targets.cmake)

add_subdirectory(golden)
add_subdirectory(shading)
if(LUXPROBE_VULKAN)
  add_subdirectory(harness)
  add_subdirectory(probes)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(ci/cmake/install.cmake)
endif()
if(LUXPROBE_TESTS AND LUXPROBE_VULKAN)
  add_subdirectory(ci/package)
endif()
