find_package(CLI11 REQUIRED)

lux_library(base PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS LUX_VERSION="${PROJECT_VERSION}")
# An object of its own, so that only a program that calls it pays for CLI11's static constructors.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# An object of its own, which is all that the lights library takes from this one.
set_source_files_properties(json_quoted.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
