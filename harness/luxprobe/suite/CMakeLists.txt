lux_library(suite PUBLIC lux_report lux_vulkan PRIVATE lux_compare lux_diagnosis lux_image lux_judge lux_sheet nlohmann_json::nlohmann_json
            TEST lux_budget RUNS luxprobe probes)

# The project's own gate: every probe on two drivers, held to the approved images.
if(LUXPROBE_TESTS)
  find_file(LUXPROBE_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
            PATHS /usr/share/vulkan/icd.d NO_DEFAULT_PATH DOC "lavapipe's manifest")
  set(LUXPROBE_SWIFTSHADER /usr/lib/chromium/vk_swiftshader_icd.json CACHE FILEPATH "SwiftShader's manifest")
  add_test(NAME sweep
           COMMAND luxprobe sweep ${PROJECT_BINARY_DIR}/sweep --golden ${PROJECT_SOURCE_DIR}/golden/images
                   --driver lavapipe=${LUXPROBE_LAVAPIPE} --driver swiftshader=${LUXPROBE_SWIFTSHADER})
  set_tests_properties(sweep PROPERTIES LABELS sweep RUN_SERIAL ON TIMEOUT 1800)
endif()
