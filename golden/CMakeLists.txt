add_subdirectory(support)
if(LUXPROBE_TESTS)
  add_subdirectory(testing)
endif()
