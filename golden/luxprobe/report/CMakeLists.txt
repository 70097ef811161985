lux_library(report PUBLIC lux_results PRIVATE lux_image nlohmann_json::nlohmann_json)

# The page's scripts share one scope, and run in this order.
set(scripts data.js widgets.js pixels.js stage.js viewer.js plot.js pages.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
add_custom_command(OUTPUT page.js COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > page.js DEPENDS ${scripts} VERBATIM)
lux_embed(lux_report page_js ${CMAKE_CURRENT_BINARY_DIR}/page.js)
lux_embed(lux_report page_css page/page.css)
lux_embed(lux_report page_html page/page.html)
