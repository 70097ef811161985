lux_library(diagnosis PUBLIC lux_judge PRIVATE lux_budget)
