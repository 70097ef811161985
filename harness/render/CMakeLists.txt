lux_library(render PUBLIC lux_gltf lux_probe TEST nlohmann_json::nlohmann_json)
