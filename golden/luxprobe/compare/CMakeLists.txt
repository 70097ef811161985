find_package(OpenEXR REQUIRED) # The tests write files of several parts.

lux_library(compare PUBLIC lux_image TEST OpenEXR::OpenEXR)

# These let the compiler vectorise square roots, selections and marked sums. None changes how NaN or infinity behaves.
set(vector_flags -O3 -fno-math-errno -fno-trapping-math -fopenmp-simd)
lux_flags(SOURCES diff_picture.cpp flip.cpp pixel_pass.cpp ssim.cpp FLAGS ${vector_flags})
# Without fused multiply-adds, every processor counts the same pixels.
lux_flags(SOURCES pixel_judge.cpp yiq_judge.cpp FLAGS ${vector_flags} -ffp-contract=off)
