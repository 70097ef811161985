find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)

lux_library(image PUBLIC lux_support PRIVATE OpenEXR::OpenEXR PkgConfig::isal)
