lux_library(report PUBLIC lux_support PRIVATE nlohmann_json::nlohmann_json)
