# Included into each library that windows-libraries builds, to shorten a build that takes long even so.
include_guard(GLOBAL)
add_compile_options(-O1 -w -U_FORTIFY_SOURCE) # These come after a library's own flags. MinGW has no fortified runtime.

function(precompile_heavy_headers)
  if(TARGET SPIRV-Tools-opt)
    target_precompile_headers(SPIRV-Tools-opt PRIVATE source/opt/pch_source_opt.h)
    target_precompile_headers(SPIRV-Tools-static PRIVATE source/pch_source.h)
  elseif(TARGET embree)
    target_precompile_headers(embree PRIVATE kernels/common/scene.h)
  endif()
endfunction()
cmake_language(DEFER CALL precompile_heavy_headers)
