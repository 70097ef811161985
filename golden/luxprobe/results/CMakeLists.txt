lux_library(results PUBLIC lux_base PRIVATE nlohmann_json::nlohmann_json PkgConfig::isal)
