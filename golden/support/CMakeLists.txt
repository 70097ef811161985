find_package(CLI11 REQUIRED)

lux_library(support PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS LUX_VERSION="${PROJECT_VERSION}")
