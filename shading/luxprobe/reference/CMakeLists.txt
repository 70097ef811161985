lux_library(reference PUBLIC lux_model PRIVATE lux_base)
# Neither flag changes a result: they let the loops over directions use vector instructions.
lux_flags(TARGET lux_reference FLAGS -fno-math-errno -fopenmp-simd)
