find_package(glm REQUIRED GLOBAL)

lux_library(model PUBLIC lux_glsl glm::glm)
# An engine may be a shared library.
set_target_properties(lux_model PROPERTIES POSITION_INDEPENDENT_CODE ON)
