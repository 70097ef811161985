find_package(tomlplusplus REQUIRED)

lux_library(budget PUBLIC lux_frame PRIVATE lux_reference tomlplusplus::tomlplusplus)
