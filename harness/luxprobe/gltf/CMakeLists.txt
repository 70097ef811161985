find_package(TinyGLTF REQUIRED)

lux_library(gltf PUBLIC lux_scene lux_base PRIVATE lux_image TinyGLTF::TinyGLTF nlohmann_json::nlohmann_json)
