# Embree's own package file would ask for TBB's headers too.
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)

lux_library(reference PUBLIC lux_model PRIVATE lux_base ${EMBREE_LIBRARY})
# These let the loops over directions use vector instructions of any width, and change no result.
lux_flags(TARGET lux_reference FLAGS -fno-math-errno -fopenmp-simd -ffp-contract=off)
