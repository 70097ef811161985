find_package(simdjson REQUIRED)

lux_library(lights PUBLIC lux_glsl glm::glm nlohmann_json::nlohmann_json PRIVATE fmt::fmt simdjson::simdjson)
