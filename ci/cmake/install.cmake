# `cmake --install` and the Debian package. Nothing installed knows its prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data_dir ${CMAKE_INSTALL_DATADIR}/luxprobe)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/luxprobe)

set(libraries base image compare model lights reference)
install(TARGETS luxdiff)
if(TARGET luxdiff_exr)
  install(TARGETS luxdiff_exr LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR}) # luxdiff loads its module from beside itself.
endif()
if(LUXPROBE_VULKAN)
  get_target_property(probe_libraries lux_harness PROBE_LIBRARIES)
  install(TARGETS lux_harness EXPORT luxprobe INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  # luxprobe finds the probes beside itself.
  get_property(probes GLOBAL PROPERTY lux_probes)
  file(RELATIVE_PATH bin_to_lib /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
  set_target_properties(luxprobe ${probes} PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
  install(TARGETS luxprobe ${probes})
  install(DIRECTORY golden/images/ DESTINATION ${data_dir}/goldens)
  install(DIRECTORY probes/adapters ci/templates DESTINATION ${data_dir}
          REGEX "CMakeLists.txt|templates/package.json|[.]cpp$|node_modules" EXCLUDE)
endif()

foreach(name IN LISTS libraries probe_libraries)
  get_target_property(folder lux_${name} SOURCE_DIR)
  file(GLOB headers ${folder}/*.h)
  list(FILTER headers EXCLUDE REGEX "_test[.]h$")
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/luxprobe/${name})
endforeach()
install(DIRECTORY shading/glsl/luxprobe DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(name IN LISTS libraries ITEMS glsl)
  set_target_properties(lux_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS lux_${name} EXPORT luxprobe INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()

install(EXPORT luxprobe NAMESPACE luxprobe:: FILE luxprobe-targets.cmake DESTINATION ${package_dir})
configure_file(ci/package/luxprobe-config.cmake.in luxprobe-config.cmake @ONLY)
write_basic_package_version_file(luxprobe-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/luxprobe-config.cmake ${PROJECT_BINARY_DIR}/luxprobe-config-version.cmake
        DESTINATION ${package_dir})

foreach(command luxprobe luxdiff)
  install(FILES ci/package/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${command})
endforeach()
install(FILES ci/package/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _luxprobe)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/zip.cmake)
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The luxprobe authors")
set(CPACK_PACKAGE_DESCRIPTION "Headless Vulkan probes held to a double-precision reference, and luxdiff, an image diff.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The image codecs and the Vulkan loader are opened at run time, where shlibdeps cannot see them.
get_property(codec_packages GLOBAL PROPERTY lux_codec_packages)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${codec_packages})
if(LUXPROBE_VULKAN)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libvulkan1, mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS vulkan-validationlayers)
endif()
# What find_package(luxprobe) needs.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libembree-dev libfmt-dev libglm-dev libisal-dev libopenexr-dev
       libsimdjson-dev nlohmann-json3-dev pkg-config)
include(CPack)
