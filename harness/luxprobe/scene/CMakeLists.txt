lux_library(scene PUBLIC lux_lights PRIVATE lux_image)
