lux_library(luxdiff PUBLIC lux_store PRIVATE lux_report nlohmann_json::nlohmann_json RUNS luxdiff)

add_executable(luxdiff main.cpp)
target_link_libraries(luxdiff PRIVATE lux_luxdiff)
