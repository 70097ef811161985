lux_library(suite PUBLIC lux_report lux_vulkan PRIVATE lux_compare lux_image nlohmann_json::nlohmann_json RUNS luxprobe probe_wall_evenness)
