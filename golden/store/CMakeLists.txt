find_package(tomlplusplus REQUIRED)

lux_library(store PUBLIC lux_compare PRIVATE tomlplusplus::tomlplusplus)
