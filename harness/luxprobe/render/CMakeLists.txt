lux_library(render PUBLIC lux_gltf lux_probe lux_sheet PRIVATE lux_diagnosis lux_report lux_sources)
