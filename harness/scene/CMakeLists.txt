lux_library(scene PUBLIC lux_lights)
