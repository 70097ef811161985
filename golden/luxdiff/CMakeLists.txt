lux_library(luxdiff PUBLIC lux_store PRIVATE lux_report nlohmann_json::nlohmann_json RUNS luxdiff)

add_executable(luxdiff main.cpp)
target_link_libraries(luxdiff PRIVATE lux_luxdiff)

if(LUXPROBE_TESTS)
  find_package(OpenEXR REQUIRED)
  find_package(PNG REQUIRED)
  add_executable(luxdiff_corpus corpus/main.cpp)
  target_link_libraries(luxdiff_corpus PRIVATE lux_image OpenEXR::OpenEXR PNG::PNG)
  set_target_properties(luxdiff_corpus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
endif()
