lux_tests(package LINKS lux_support RUNS luxprobe luxdiff probes)

# So that the compiler and clang-tidy hold the example to this project's standards too.
add_library(outside_probe OBJECT outside_project/desk_lamp.cpp)
target_link_libraries(outside_probe PRIVATE lux_probe)
