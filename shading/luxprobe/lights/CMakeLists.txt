find_package(simdjson REQUIRED)

lux_library(lights PUBLIC lux_model nlohmann_json::nlohmann_json PRIVATE lux_base simdjson::simdjson)
