// Writes limits, conventions and support into the text of a budgets file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/budget/catalogue.h"
#include "luxprobe/budget/toml_editor.h"

namespace lux {
namespace {

TomlEditor editor_of(std::string text) {
  return TomlEditor(text.empty() ? fmt::format("format = {}\n", budgets_format) : std::move(text));
}

bool has_limits(std::string_view text, const std::vector<LimitChange>& changes) {
  try {
    const toml::table root = toml::parse(text);
    return std::ranges::all_of(changes, [&](const LimitChange& change) {
      const auto limits = change.driver.empty() ? root["limits"] : root["drivers"][change.driver];
      return limits[change.probe][change.check].value<double>() == change.limit;
    });
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::vector<Declaration> declarations_in(std::string_view text) {
  const Conventions conventions = parse_budgets(text, "the budgets").conventions;
  return declarations_of(conventions.laws, conventions.scale);
}

// Whether the edit gave these conventions, and left all else as it was.
bool declares_only(std::string_view before, std::string_view after, const std::vector<Declaration>& wanted) {
  const auto rest_of = [](std::string_view text) {
    toml::table root = toml::parse(text);
    for (const char* key : {"clip", "rows", "self_consistent"}) {
      if (const toml::node* kept = root["conventions"][key].node()) root.insert(key, *kept);
    }
    for (const char* key : {"conventions", "format"}) root.erase(key);
    return root;
  };
  try {
    return declarations_in(after) == wanted && rest_of(before) == rest_of(after);
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::string with_limits(std::string text, const std::vector<LimitChange>& changes) {
  TomlEditor editor = editor_of(std::move(text));
  for (const LimitChange& change : changes) {
    using TablePath = TomlEditor::TablePath;
    editor.set(
        change.driver.empty() ? TablePath{"limits", change.probe} : TablePath{"drivers", change.driver, change.probe},
        change.check, fmt::format("{}", change.limit), /*always_quote_key=*/true);
  }
  std::string edited = editor.edited();
  if (!has_limits(edited, changes)) {
    fail("a table that is inline or has dotted keys takes no new limit; write it under a header, as [limits.PROBE]");
  }
  return edited;
}

std::string with_conventions(const std::string& text, const Laws& laws, double scale) {
  const TomlEditor::TablePath table{"conventions"};
  const std::vector<Declaration> old = declarations_in(text);
  const std::vector<Declaration> wanted = declarations_of(laws, scale);
  TomlEditor editor = editor_of(text);
  for (const Declaration& line : old) {
    if (std::ranges::count(wanted, line.key, &Declaration::key) == 0) editor.remove(table, line.key);
  }
  for (const CatalogueNumber& number : catalogue_numbers()) {
    if (!number.matters(laws)) editor.remove(table, std::string(number.key));
  }
  for (const Declaration& line : wanted) {
    if (std::ranges::count(old, line) == 0) editor.set(table, line.key, line.value);
  }
  std::string edited = editor.edited();
  if (!declares_only(text, edited, wanted)) {
    fail(
        "conventions that are inline or have dotted keys cannot be changed; write them under the header [conventions]");
  }
  return edited;
}

std::string with_support(std::string text, const Support& support) {
  TomlEditor editor = editor_of(std::move(text));
  const auto list = [&](const char* key, const std::optional<std::set<std::string>>& words) {
    if (words && !words->empty()) editor.set({"supports"}, key, fmt::format("[\"{}\"]", fmt::join(*words, "\", \"")));
  };
  list("lights", support.lights);
  list("lobes", support.lobes);
  list("without", support.without);
  return editor.edited();
}

bool declares_support(std::string_view text) { return toml::parse(text).contains("supports"); }

}  // namespace lux
