// Point cases for an engine that can only draw. A picture has one light and one eye, and every case has its own, so
// most cases must move. The question that comes back says where to, and the truth is worked out from that.
#pragma once

#include "luxprobe/judge/question.h"

namespace lux::exchange {

// A question with no more cases than this gets a close-up of each, as it is.
inline constexpr std::size_t most_close_ups = 8;

// A larger one gets up to its `most_pictures`. The middle pixel of each is one case, as it is. Every other pixel takes
// a case that is left, at the same distance from that light for its size, and at nearly the same angles. Cases that
// find no place are no longer covered. Turning, moving or scaling all the cases does the same to the result.
Question restaged(Question question);

// How far from its place an engine's floats may shade a point that it sees from `eye`, in metres.
double placing_error(const Vec3& point, const Vec3& eye);

}  // namespace lux::exchange
