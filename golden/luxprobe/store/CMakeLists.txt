find_package(tomlplusplus REQUIRED)

lux_library(store PUBLIC lux_compare)
# Its headers alone suffice, and one library less to load is a twentieth of luxdiff's time on equal files.
target_include_directories(lux_store SYSTEM PRIVATE
                           $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
