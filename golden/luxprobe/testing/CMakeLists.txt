lux_library(testing PUBLIC lux_base GTest::gmock GTest::gtest_main)
target_compile_definitions(lux_testing PRIVATE LUX_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               LUX_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
