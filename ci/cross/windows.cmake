# The toolchain of ci/windows. LUX_SYSROOT, in the environment, is where windows-libraries puts what it builds.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_CXX_FLAGS_INIT "-isystem $ENV{LUX_SYSROOT}/mended")

set(CMAKE_FIND_ROOT_PATH $ENV{LUX_SYSROOT}/usr $ENV{LUX_SYSROOT} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} $ENV{LUX_SYSROOT}/usr/lib/pkgconfig:/usr/x86_64-w64-mingw32/lib/pkgconfig)
set(tomlplusplus_DIR $ENV{LUX_SYSROOT}/usr/lib/x86_64-linux-gnu/cmake/tomlplusplus CACHE PATH "Only its headers are used")

set(embree embree3 tasking lexers simd math sys) # As a static library, it comes in parts.
list(TRANSFORM embree REPLACE ".+" "$ENV{LUX_SYSROOT}/usr/lib/lib\\0.a")
set(EMBREE_LIBRARY "${embree}" CACHE STRING "" FORCE)
