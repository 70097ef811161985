find_package(CLI11 REQUIRED)

lux_library(base PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS LUX_VERSION="${PROJECT_VERSION}")
# An object of its own, so that only a program that calls it pays for CLI11's static constructors.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# An object of its own, which is all that the lights library takes from this one.
set_source_files_properties(json_quoted.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Each system's calls are in a folder of its name.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
file(GLOB system_sources CONFIGURE_DEPENDS ${system}/*.cpp)
if(NOT system_sources)
  message(FATAL_ERROR "luxprobe runs on Linux and Windows. ${CMAKE_SYSTEM_NAME} needs ${CMAKE_CURRENT_SOURCE_DIR}/${system}.")
endif()
target_sources(lux_base PRIVATE ${system_sources})
if(WIN32)
  # Apart, so that the macros of windows.h reach no other file, and luxdiff does not load the driver database.
  set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(lux_base PRIVATE setupapi)
endif()
