# A project with an engine and a probe of its own. It takes an installed luxprobe, or with -DLUXPROBE_URL=... fetches one.
cmake_minimum_required(VERSION 3.25)
project(outside_project C CXX)

if(LUXPROBE_URL)
  include(FetchContent)
  FetchContent_Declare(luxprobe GIT_REPOSITORY ${LUXPROBE_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(luxprobe)
else()
  find_package(luxprobe 0.1 REQUIRED)
endif()

add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE luxprobe::lights)

if(TARGET luxprobe::probe) # A luxprobe without Vulkan has none.
  add_executable(probe_desk_lamp desk_lamp.cpp)
  target_link_libraries(probe_desk_lamp PRIVATE luxprobe::probe)
endif()
