find_package(simdjson REQUIRED)

lux_library(lights PUBLIC lux_model nlohmann_json::nlohmann_json PRIVATE lux_base simdjson::simdjson)
# This changes no result: it lets the blurring of an environment use vector instructions.
lux_flags(TARGET lux_lights FLAGS -fopenmp-simd)

# Always compiled, so that it cannot rot; a program only where the flags bring libFuzzer's coverage.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(ies_fuzz ies_fuzz.cpp)
  target_link_libraries(ies_fuzz PRIVATE lux_lights -fsanitize=fuzzer)
elseif(LUXPROBE_TESTS)
  add_library(ies_fuzz OBJECT ies_fuzz.cpp)
  target_link_libraries(ies_fuzz PRIVATE lux_lights)
endif()
