lux_library(render PUBLIC lux_gltf lux_probe PRIVATE lux_report lux_sources)
