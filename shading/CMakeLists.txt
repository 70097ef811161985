find_package(glm REQUIRED)

add_subdirectory(glsl)
add_subdirectory(lights)
add_subdirectory(reference)
add_subdirectory(fit)
