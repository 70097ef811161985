find_package(tomlplusplus REQUIRED)

lux_library(budget PUBLIC lux_judge PRIVATE lux_reference)
# Its headers alone suffice, and every probe has one library less to load.
target_include_directories(lux_budget SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
