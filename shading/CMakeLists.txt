find_package(glm REQUIRED)

add_subdirectory(glsl)
