lux_library(frame PUBLIC lux_scene lux_report lux_image PRIVATE lux_reference)
