#include "luxprobe/lights/ies.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/number_in.h"
#include "luxprobe/base/text.h"
#include "luxprobe/lights/ies_symmetry.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/validation.h"

namespace lux {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_angles = 3601;
constexpr std::string_view ies_blanks = " \t\v\f";
constexpr std::string_view ies_separators = " \t\v\f\r\n,\x1A\0"sv;  // DOS ended files with 1A, and padded them.

// A file, taken from the front.
class IesText {
 public:
  explicit IesText(std::string_view text) : whole_(text), rest_(text) {}

  bool at_end() const { return rest_.empty(); }

  // Without the blanks before it. A line ends with CR, LF or both.
  std::string_view line() {
    skip(ies_blanks);
    const std::string_view taken = take_until("\r\n");
    skip("\r\n");
    return taken;
  }

  double number(std::string_view what) {
    const std::string_view text = word();
    if (text.empty()) refuse("it is cut short: it ends within its {}", what);
    const std::optional<double> value = as_number(text);
    if (!value)
      refuse("line {}: {} is not a number, within its {}", line_number(), json_quoted(text.substr(0, 24)), what);
    return *value;
  }

  std::size_t count(std::string_view what, std::size_t least) {
    const double value = number(what);
    if (value != std::round(value) || value < static_cast<double>(least) || value > max_angles) {
      refuse("line {}: its {} is {}; it must be a whole number from {} to {}", line_number(), what, value, least,
             max_angles);
    }
    return static_cast<std::size_t>(value);
  }

  std::vector<double> numbers(std::size_t count, std::string_view what) {
    const std::string named = fmt::format("{} {}", count, what);
    std::vector<double> values;
    while (values.size() < count) values.push_back(number(named));
    return values;
  }

  // Makers sign off with words such as END, which do no harm.
  bool number_follows() { return as_number(word()).has_value(); }

 private:
  static std::optional<double> as_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::optional<double> value = number_in<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  void skip(std::string_view letters) { rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size())); }

  std::string_view take_until(std::string_view letters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view word() {
    skip(ies_separators);
    return take_until(ies_separators);
  }

  std::ptrdiff_t line_number() const {
    const std::string_view read = whole_.substr(0, whole_.size() - rest_.size());
    return 1 + std::max(std::ranges::count(read, '\n'), std::ranges::count(read, '\r'));
  }

  std::string_view whole_;
  std::string_view rest_;
};

// It has no signature, but its second to sixth lines are one number each.
bool is_eulumdat(std::string_view text) {
  IesText lines(text);
  lines.line();
  for (int i = 0; i < 5; ++i) {
    const std::string_view line = lines.line();
    if (line.empty() || line.find_first_not_of("0123456789., \t") != line.npos) return false;
  }
  return true;
}

// Reads up to the lamp's numbers. Returns whether the file is of 1995 or later, which says so before its keywords.
bool read_heading(std::string_view whole, IesText& text) {
  bool since_1995 = false;
  while (!text.at_end()) {
    const std::string_view line = text.line();
    if (contains_ignoring_case(line.substr(0, 3), "IES")) {
      since_1995 |= line.find("1995") != line.npos || line.find("2002") != line.npos || line.find("2019") != line.npos;
    }
    const std::size_t equals = line.find_first_not_of(ies_blanks, 4);
    if (!contains_ignoring_case(line.substr(0, 4), "TILT") || equals == line.npos || line[equals] != '=') continue;

    // The table says how a lamp dims when it burns at a slant. A profile is the luminaire as it was measured.
    if (contains_ignoring_case(line, "INCLUDE") && line.find('.') == line.npos) {
      text.number("lamp-to-luminaire geometry");
      text.numbers(2 * text.count("number of tilt angles", 0), "tilt angles and factors");
    }
    return since_1995;
  }
  if (is_lfs_pointer(whole)) refuse("it {}", lfs_advice);
  if (is_eulumdat(whole)) refuse("it is a EULUMDAT file, which is not supported; convert it to IES LM-63");
  refuse("it has no TILT= line, so it is cut short or is not an IES LM-63 file");
}

Profile::Type photometric_type(double code) {
  if (code == 3) refuse("it has type A photometry, as for vehicle lamps, which is not supported; types B and C are");
  if (code != 1 && code != 2) refuse("its photometric type is {}; it must be 1 (type C) or 2 (type B)", code);
  return code == 1 ? Profile::Type::c : Profile::Type::b;
}

double factor(IesText& text, std::string_view what) {
  const double value = text.number(what);
  if (value <= 0) refuse("its {} is {}; it must be above 0", what, value);
  return value;
}

void require_rising(const std::vector<double>& angles, std::string_view which) {
  // The core keeps angles as floats.
  const auto fault = std::ranges::adjacent_find(angles, [](double a, double b) { return !(b - a >= 1e-3); });
  if (fault != angles.end()) refuse("its {} angles must rise, but {} follows {}", which, fault[1], fault[0]);
}

void scale_candela(std::vector<double>& candela, double scale) {
  const auto [least, most] = std::ranges::minmax(candela);
  // A photometer's dark reading leaves values a little below zero.
  if (least < -0.01 * most) refuse("it has a candela value of {}, and light cannot be negative", least);
  if (!(most * scale <= max_intensity)) refuse("its peak is past the limit of {:g} candela", max_intensity);
  if (most * scale < 1 / max_intensity) refuse("all its candela values are 0");
  for (double& value : candela) value = value > 0 ? value * scale : 0;
}

Profile read_listed(std::string_view whole) {
  IesText text(whole);
  const bool since_1995 = read_heading(whole, text);
  text.numbers(2, "numbers for the lamps and their lumens");
  double scale = factor(text, "candela multiplier");
  const std::size_t verticals = text.count("number of vertical angles", 2);
  const std::size_t horizontals = text.count("number of horizontal angles", 1);
  Profile profile{.type = photometric_type(text.number("photometric type"))};
  text.numbers(4, "numbers for the luminaire's size");
  scale *= factor(text, "ballast factor");
  if (since_1995) {
    text.number("lamp data");  // Unused from 1995, and a code in 2019.
  } else {
    scale *= factor(text, "ballast-lamp factor");
  }
  text.number("input watts");
  profile.vertical = text.numbers(verticals, "vertical angles");
  profile.horizontal = text.numbers(horizontals, "horizontal angles");
  profile.candela = text.numbers(verticals * horizontals, "candela values");
  if (text.number_follows()) {
    refuse("it has more numbers than {} vertical and {} horizontal angles call for", verticals, horizontals);
  }

  require_rising(profile.vertical, "vertical");
  require_rising(profile.horizontal, "horizontal");
  const double lowest = profile.type == Profile::Type::c ? 0 : -180;
  if (profile.vertical.front() < lowest || profile.vertical.back() > 180) {
    refuse("its vertical angles run from {} to {}, and must lie within {} to 180", profile.vertical.front(),
           profile.vertical.back(), lowest);
  }
  scale_candela(profile.candela, scale);
  return profile;
}

// Commas may part numbers, so a decimal comma shows only as a count that does not add up.
bool seems_to_have_decimal_commas(std::string_view text) {
  const std::string_view tail = text.substr(text.size() - text.size() / 3);
  const std::size_t comma = tail.find(',');
  return comma != tail.npos && tail.find('.') == tail.npos && tail.find(", ") == tail.npos &&
         tail.find_first_of(" \t;") != tail.npos;
}

void append_lines(std::string& text, std::span<const double> numbers) {
  constexpr std::size_t per_line = 5;  // The oldest readers stop at 132 characters.
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    text += fmt::format("{}{}", numbers[i], (i + 1) % per_line == 0 || i + 1 == numbers.size() ? "\r\n" : " ");
  }
}

}  // namespace

Profile parse_ies(std::string_view text, const std::string& file) {
  try {
    Profile profile = unfolded(read_listed(without_byte_order_mark(text, "it")));
    profile.file = file;
    return profile;
  } catch (const std::exception& error) {
    refuse("{}: {}{}", file, error.what(),
           seems_to_have_decimal_commas(text) ? "; a decimal takes a point, not a comma" : "");
  }
}

std::string format_ies(const Profile& profile) {
  std::string text = fmt::format(
      "IESNA:LM-63-2002\r\n[TEST] none\r\n[TESTLAB] none\r\n[ISSUEDATE] none\r\n[MANUFAC] none\r\nTILT=NONE\r\n"
      "1 -1 1 {} {} {} 2 0 0 0\r\n1 1 0\r\n",
      profile.vertical.size(), profile.horizontal.size(), profile.type == Profile::Type::c ? 1 : 2);
  append_lines(text, profile.vertical);
  append_lines(text, profile.horizontal);
  const std::size_t count = profile.vertical.size();
  for (std::size_t h = 0; h < profile.horizontal.size(); ++h) {
    append_lines(text, std::span(profile.candela).subspan(h * count, count));
  }
  return text;
}

}  // namespace lux
