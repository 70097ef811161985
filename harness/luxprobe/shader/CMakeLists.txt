find_package(spirv_cross_core REQUIRED)

lux_library(shader PUBLIC lux_vulkan PRIVATE lux_image spirv-cross-core)
