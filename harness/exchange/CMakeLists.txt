lux_library(exchange PUBLIC lux_budget PRIVATE nlohmann_json::nlohmann_json)
