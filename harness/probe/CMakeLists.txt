lux_library(probe PUBLIC lux_frame lux_reference lux_vulkan)
