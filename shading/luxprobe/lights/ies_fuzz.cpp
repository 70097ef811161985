// libFuzzer target for the IES reader. docs/luminaires.md says how to build and run it.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

#include "luxprobe/lights/ies.h"
#include "luxprobe/lights/photometry.h"

namespace {

// What is accepted must have a power and a web, and type C must go all round.
void read_if_valid(const std::string& text) {
  std::shared_ptr<const lux::Profile> profile;
  try {
    profile = std::make_shared<const lux::Profile>(lux::parse_ies(text, "input"));
  } catch (const std::invalid_argument&) {
    return;
  }
  const double lumens = lux::photometry_of(profile).lumens;
  if (!(lumens > 0 && std::isfinite(lumens))) std::abort();
  if (profile->type == lux::Profile::Type::c && (profile->horizontal.front() != 0 || profile->horizontal.back() != 360))
    std::abort();
  lux::web_of(*profile, 1);
}

// Mutations seldom keep a file's counts right, so the input is also read as a plan for a file whose counts are.
std::string file_from_plan(std::string_view plan) {
  const auto byte = [&] {
    const int value = plan.empty() ? 0 : static_cast<std::uint8_t>(plan.front());
    plan.remove_prefix(plan.empty() ? 0 : 1);
    return value;
  };
  const int verticals = byte() % 8;
  const int horizontals = byte() % 12;
  std::string text = "TILT=NONE\n1 -1 1 " + std::to_string(verticals) + " " + std::to_string(horizontals) + " " +
                     std::to_string(1 + byte() % 2) + " 2 0 0 0 1 1 0";
  for (const int count : {verticals, horizontals}) {
    double angle = 7.5 * (byte() % 64) - 180;
    for (int i = 0; i < count; ++i, angle += 7.5 * (byte() % 32)) text += " " + std::to_string(angle);
  }
  for (int i = 0; i < verticals * horizontals; ++i) text += " " + std::to_string(byte());
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  read_if_valid(input);
  read_if_valid(file_from_plan(input));
  return 0;
}
