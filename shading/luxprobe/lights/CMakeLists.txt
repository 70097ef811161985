find_package(simdjson REQUIRED)

lux_library(lights PUBLIC lux_model nlohmann_json::nlohmann_json PRIVATE lux_base simdjson::simdjson)
# This changes no result: it lets the blurring of an environment use vector instructions.
target_compile_options(lux_lights PRIVATE -fopenmp-simd)
