lux_library(identify PUBLIC lux_budget PRIVATE lux_probe lux_sources)
