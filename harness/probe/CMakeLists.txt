lux_library(probe PUBLIC lux_budget lux_frame lux_reference lux_vulkan PRIVATE lux_diagnosis lux_exchange lux_shader)
