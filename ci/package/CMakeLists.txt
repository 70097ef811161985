lux_tests(package LINKS lux_base RUNS luxprobe luxdiff probes)

# So that the compiler and clang-tidy hold the example to this project's standards too.
add_library(outside_project OBJECT outside_project/desk_lamp.cpp outside_project/engine.cpp)
target_link_libraries(outside_project PRIVATE lux_probe)
set_target_properties(outside_project PROPERTIES UNITY_BUILD OFF)
