# One folder is one target. A file's role follows from its name, so adding a file needs no edit here:
#   foo.cpp: the library    foo_test.cpp: its tests    foo_bench.cpp: a benchmark    main.cpp, foo_fuzz.cpp: left to the folder

# lux_flags([TARGET target] [SOURCES files...] FLAGS flags...)
#
# Flags of GCC and Clang, which other compilers go without.
function(lux_flags)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET "SOURCES;FLAGS")
  if(lux_gnu_flags AND arg_TARGET)
    target_compile_options(${arg_TARGET} PRIVATE ${arg_FLAGS})
  elseif(lux_gnu_flags)
    set_source_files_properties(${arg_SOURCES} PROPERTIES COMPILE_OPTIONS "${arg_FLAGS}")
  endif()
endfunction()

# lux_library(NAME [PUBLIC targets...] [PRIVATE targets...] [TEST targets...] [RUNS executables...])
#
# Makes lux_NAME from the current folder. Its headers are included by their path from golden/, shading/ or harness/, as
# in "luxprobe/NAME/foo.h". TEST names what only the tests and benchmarks link, and RUNS the executables that they start.
function(lux_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;TEST;RUNS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|_bench|_fuzz|/main)\\.cpp$")

  string(REGEX REPLACE "(/luxprobe)?/${name}$" "" include_root ${CMAKE_CURRENT_SOURCE_DIR})

  add_library(lux_${name} STATIC ${sources})
  # It may end up in a shared library: the probes' own, or an engine's.
  set_target_properties(lux_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(LINUX)
    target_compile_options(lux_${name} PRIVATE -fno-semantic-interposition)
  endif()
  if(NOT name STREQUAL probe) # That name is the shared library's.
    add_library(luxprobe::${name} ALIAS lux_${name})
  endif()
  target_compile_features(lux_${name} PUBLIC cxx_std_20)
  target_include_directories(lux_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
  target_link_libraries(lux_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  if(LUXPROBE_TESTS)
    lux_tests(${name} LINKS lux_${name} ${arg_PRIVATE} ${arg_TEST} RUNS ${arg_RUNS})
  endif()
endfunction()

# lux_tests(NAME [LINKS targets...] [RUNS executables...])
#
# Makes tests/NAME_test from the current folder's tests, and bench/foo_bench from each of its benchmarks.
function(lux_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;RUNS")
  file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
  if(tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE ${arg_LINKS} lux_testing)
    lux_flags(TARGET ${name}_test FLAGS -O0) # Tests spend their time in the libraries, and compile far sooner.
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(all_tests ${name}_test)
    if(arg_RUNS)
      add_dependencies(${name}_test ${arg_RUNS})
    endif()
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         TEST_PREFIX ${name}. PROPERTIES LABELS ${name})
  endif()

  file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
  foreach(source IN LISTS benchmarks)
    cmake_path(GET source STEM benchmark)
    add_executable(${benchmark} ${source})
    target_link_libraries(${benchmark} PRIVATE ${arg_LINKS} benchmark::benchmark_main)
    set_target_properties(${benchmark} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  endforeach()
endfunction()

# lux_shared_library(TARGET NAME)
#
# Makes a shared library libNAME, beside the programs, that exports all it has.
function(lux_shared_library target name)
  if(LINUX)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions) # Spares a program thousands of look-ups at its start.
  elseif(MINGW)
    target_link_options(${target} PRIVATE LINKER:--export-all-symbols,--exclude-libs,ALL)
  endif()
  set_target_properties(${target} PROPERTIES PREFIX lib OUTPUT_NAME ${name} WINDOWS_EXPORT_ALL_SYMBOLS ON
                        SOVERSION ${PROJECT_VERSION} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# lux_program(TARGET)
#
# On Windows, gives an executable the manifest that makes its arguments, environment and paths UTF-8.
function(lux_program target)
  if(MSVC)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/golden/luxprobe/base/windows/program.manifest)
  elseif(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/golden/luxprobe/base/windows/program.rc)
  endif()
endfunction()

# lux_embed(TARGET SYMBOL FILE)
#
# Lets the sources of TARGET write `#include "SYMBOL.h"` and read FILE's bytes as the string_view `lux::embedded::SYMBOL`.
# If TARGET has the property PACKS_SPIRV, that is a PackedSpirv instead.
function(lux_embed target symbol file)
  get_target_property(packed ${target} PACKS_SPIRV)
  cmake_path(ABSOLUTE_PATH file)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.h)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${header} -DPACKED=${packed} -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
