lux_library(reference PUBLIC lux_lights PRIVATE lux_support)
# Neither flag changes a result: they let the loops over directions use vector instructions.
target_compile_options(lux_reference PRIVATE -fno-math-errno -fopenmp-simd)
