#include "luxprobe/results/handover.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>
#include <sstream>

namespace lux {
namespace {

// Control characters, which a probe never prints otherwise. A driver may print anything before them, or after.
constexpr std::string_view offer_start = "\x02luxprobe ";
constexpr char offer_end = '\x03';

bool holds_offer(const std::string& stream) {
  return stream.find(offer_end, stream.find(offer_start)) != std::string::npos;
}

}  // namespace

std::string offer_text(const Offer& offer) {
  return fmt::format("{}{} {} {}", offer_start, offer.exit_code, fmt::join(offer.names, " "), offer_end);
}

std::optional<Offer> take_offer(ProcessResult& so_far) {
  if (!holds_offer(so_far.out) || !holds_offer(so_far.err)) return std::nullopt;
  const std::size_t start = so_far.out.find(offer_start) + offer_start.size();
  std::istringstream words(so_far.out.substr(start, so_far.out.find(offer_end, start) - start));
  Offer offer;
  if (!(words >> offer.exit_code)) return std::nullopt;
  offer.names.assign(std::istream_iterator<std::string>(words), {});
  for (std::string* stream : {&so_far.out, &so_far.err}) stream->erase(stream->find(offer_start));
  return offer;
}

}  // namespace lux
