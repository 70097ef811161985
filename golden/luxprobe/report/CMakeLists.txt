find_package(OpenEXR REQUIRED) # The tests write layered and multi-part files with it.
lux_library(report PUBLIC lux_results lux_image TEST OpenEXR::OpenEXR RUNS luxdiff)

# The page's scripts share one scope, and run in this order.
set(scripts data.js widgets.js address.js tiles.js paint.js readout.js stage.js viewer.js plot.js checks.js approval.js
            probe_page.js overview.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
add_custom_command(OUTPUT page.js COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > page.js DEPENDS ${scripts} VERBATIM)
lux_embed(lux_report page_js ${CMAKE_CURRENT_BINARY_DIR}/page.js)
lux_embed(lux_report page_css page/page.css)
lux_embed(lux_report page_html page/page.html)
