lux_library(judge PUBLIC lux_image lux_reference lux_results lux_scene)
