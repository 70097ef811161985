add_executable(luxfit_taps main.cpp lobe_error.cpp)
target_include_directories(luxfit_taps PRIVATE ${PROJECT_SOURCE_DIR}/shading)
target_link_libraries(luxfit_taps PRIVATE lux_reference lux_base fmt::fmt)
# This lets the exponentials use vector instructions.
set_source_files_properties(lobe_error.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math;-fopenmp-simd")

add_custom_target(tap_table COMMAND luxfit_taps ${PROJECT_SOURCE_DIR}/shading/luxprobe/lights/tap_table.h USES_TERMINAL)
