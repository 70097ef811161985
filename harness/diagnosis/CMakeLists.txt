lux_library(diagnosis PUBLIC lux_frame PRIVATE lux_reference)
