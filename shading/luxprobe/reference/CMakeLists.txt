# Embree's own package file would ask for TBB's headers too.
find_library(EMBREE_LIBRARY embree3 REQUIRED)

lux_library(reference PUBLIC lux_model PRIVATE lux_base ${EMBREE_LIBRARY})
# Neither flag changes a result: they let the loops over directions use vector instructions.
lux_flags(TARGET lux_reference FLAGS -fno-math-errno -fopenmp-simd)
