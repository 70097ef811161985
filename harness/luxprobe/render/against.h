// Another engine's picture of any scene, held to the reference.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/source.h"
#include "luxprobe/render/engine_samples.h"

namespace lux {

// Of the result, and of the folder that holds its frames.
inline constexpr std::string_view against_name = "against";

// The frames go to out_dir/against. The one illustration is out_dir/engine.png with the wrong samples marked, and lacks
// its exposure. Throws if the picture cannot show a fault, since a pass would then mean nothing.
ProbeResult judge_picture(const Source& source, const EnginePicture& picture, const EngineSamples& samples,
                          std::span<const LightSet> sets, const Path& out_dir, const Budgets& budgets);

}  // namespace lux
