// Changing a light as an editor or a command line does: by the name of a property, as files spell it, or by a scale.
//
// Beside the keys of a light's JSON there is `shape`: 0 point, 1 sphere, 2 rect, 3 disk, 4 tube, or one of those
// names. Every function here throws std::invalid_argument, naming the property, for a name that no light has or a value
// that makes no sense, and then leaves the light as it was.
#pragma once

#include <string>
#include <string_view>

#include "luxprobe/lights/properties.h"
#include "luxprobe/model/light.h"

namespace lux {

// A property that this light lacks reads as the number 0. `intensity` and `lumens` both read true, whichever
// of them was given.
PropertyValue get_property(const Light& light, std::string_view name);

// Returns false, and changes nothing, if this light lacks the property.
bool set_property(Light& light, std::string_view name, const PropertyValue& value);

// What to tell a user then.
std::string why_lacking(const Light& light, std::string_view name);

// A value as it is typed: 0.5, true, disk, none, or 1,0,0 with or without brackets. A name points into `text`.
PropertyValue parse_property_value(std::string_view text);

// Keeps the largest extent and the peak candela, so that what faces the light stays as bright; under the wrap model,
// the intensity. A rect comes out square, and a tube ten times as long as thick. A spot counts as a point, and a point
// has no extent: an emitter made from one has zero size and is given in lumens, so it stays as bright as it grows.
Light with_shape(const Light& light, LightType shape);

// The light's sizes under a scale along its own axes. A negative factor counts as positive: facing never changes.
Light scaled(const Light& light, const Vec3& scale);

}  // namespace lux
