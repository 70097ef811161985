# The package for Windows: a zip that runs as unpacked, with each DLL that Windows lacks beside the programs.
set(CPACK_GENERATOR ZIP)
get_property(codec_dlls GLOBAL PROPERTY lux_codec_dlls)
install(FILES ${codec_dlls} TYPE BIN)

if(MINGW)
  foreach(name libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll zlib1.dll)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE dll OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(REAL_PATH ${dll} dll)
    install(FILES ${dll} TYPE BIN)
    install(CODE "execute_process(COMMAND ${CMAKE_STRIP} \${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/${name})")
  endforeach()
endif()
