find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

lux_library(gltf PUBLIC lux_scene lux_base
            PRIVATE lux_image draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
