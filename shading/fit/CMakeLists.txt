find_package(Eigen3 REQUIRED NO_MODULE)

lux_library(fit PUBLIC lux_lights lux_reference PRIVATE lux_base Eigen3::Eigen fmt::fmt)
# With no fused arithmetic, the table does not depend on which instructions the compiler may use.
lux_flags(TARGET lux_fit FLAGS -ffp-contract=off -fno-math-errno)

# The fit spends its time in GLM's small functions, which -O2 leaves as calls.
lux_flags(SOURCES core.cpp FLAGS -O3)

add_executable(luxfit main.cpp)
target_link_libraries(luxfit PRIVATE lux_fit lux_base fmt::fmt)

add_custom_target(specular_table COMMAND luxfit ${PROJECT_SOURCE_DIR}/shading/glsl/luxprobe/physical/table.glsl USES_TERMINAL)
add_custom_target(albedo_table COMMAND luxfit --albedo ${PROJECT_SOURCE_DIR}/shading/glsl/luxprobe/physical/albedo_table.glsl)

add_subdirectory(taps)
