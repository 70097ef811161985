lux_library(reference PUBLIC lux_model PRIVATE lux_base)
# Neither flag changes a result: they let the loops over directions use vector instructions.
target_compile_options(lux_reference PRIVATE -fno-math-errno -fopenmp-simd)
