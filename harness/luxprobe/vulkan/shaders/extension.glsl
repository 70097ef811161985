// The build compiles the direct, material and fog passes once more for each extension, with one of these names defined.
// Each includes its part of the core, and makes its entry point the LUX_EVALUATE that the pass calls.

#ifdef LUX_WITH_ENVIRONMENT
#include "luxprobe/environment.glsl"
#define LUX_EVALUATE lux_environment
#endif

#ifdef LUX_WITH_LUMINAIRES
#include "luxprobe/luminaires.glsl"
#define LUX_EVALUATE lux_luminaire
#endif

#ifdef LUX_WITH_SHADOWED_LUMINAIRES
#include "luxprobe/shadowed_luminaires.glsl"
#define LUX_WITH_SHADOWS
#endif

#ifdef LUX_WITH_SHADOWED_DIELECTRICS
#include "luxprobe/shadows.glsl"
#define LUX_EVALUATE lux_shadowed_dielectric
#define LUX_MAY_RUN_LONG
#endif

#ifdef LUX_WITH_SHADOWS
#include "luxprobe/shadows.glsl"
#define LUX_EVALUATE lux_shadowed
#define LUX_MAY_RUN_LONG
#endif
