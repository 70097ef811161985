find_package(glm REQUIRED GLOBAL)

lux_library(model PUBLIC lux_glsl glm::glm)
