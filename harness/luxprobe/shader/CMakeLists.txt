find_package(spirv_cross_core REQUIRED)
find_package(Vulkan REQUIRED)

lux_library(shader PUBLIC lux_vulkan PRIVATE lux_image spirv-cross-core PkgConfig::zstd $<BUILD_INTERFACE:Vulkan::Headers>)
