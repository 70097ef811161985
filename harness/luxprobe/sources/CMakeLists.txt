lux_library(sources PUBLIC lux_budget lux_vulkan PRIVATE nlohmann_json::nlohmann_json)
