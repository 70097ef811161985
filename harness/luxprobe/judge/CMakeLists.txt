lux_library(judge PUBLIC lux_scene lux_results lux_image PRIVATE lux_reference)
