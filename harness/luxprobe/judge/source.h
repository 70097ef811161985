// Who renders a probe's frames: our core, a user's shader, or another engine's files. The probe does not know which.
#pragma once

#include <stdexcept>

#include "luxprobe/judge/frame.h"
#include "luxprobe/results/results.h"

namespace lux {

class Gpu;

// The source cannot give this frame. The section that asked for it becomes one check with this status and reason.
struct Unavailable : std::runtime_error {
  Unavailable(Status new_status, const std::string& reason) : std::runtime_error(reason), status(new_status) {}
  Status status;
};

class Source {
 public:
  virtual ~Source() = default;

  virtual DeviceInfo device() const = 0;

  // What each pixel of the named frame sees.
  virtual std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) = 0;

  // Sets `rendered`, or else `absence`, in a frame that has its surfaces and its reference.
  virtual void shade(Frame& frame) = 0;

  // For how many pixels of a frame it can be asked the hundreds of point lights that add up to an emitter.
  virtual std::size_t affordable_integrals() const { return 128; }

  // The device, for checks of what only the core does. Null for any other source.
  virtual Gpu* core() { return nullptr; }
};

}  // namespace lux
