lux_library(probe PUBLIC lux_budget lux_judge lux_reference lux_vulkan PRIVATE lux_diagnosis lux_sources lux_shader lux_sheet)
