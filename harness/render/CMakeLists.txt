lux_library(render PUBLIC lux_gltf lux_probe)
