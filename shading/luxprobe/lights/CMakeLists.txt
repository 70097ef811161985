find_package(simdjson REQUIRED)

lux_library(lights PUBLIC lux_model nlohmann_json::nlohmann_json PRIVATE lux_base simdjson::simdjson)
# An engine may be a shared library.
set_target_properties(lux_lights PROPERTIES POSITION_INDEPENDENT_CODE ON)
