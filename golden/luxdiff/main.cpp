#include <algorithm>

#include "luxdiff/commands.h"
#include "luxprobe/base/command_line.h"
#include "luxprobe/base/system.h"

namespace lux {
namespace {

// The words of the command line. Declaring what they do not use would take a tenth of a small pair's time.
struct CommandWords {
  std::vector<std::string_view> words;

  bool mention(std::string_view start) const {
    return std::ranges::any_of(words, [start](std::string_view word) { return word.starts_with(start); });
  }
  bool need_option(std::string_view name) const { return mention(name) || mention("-h") || mention("--help"); }
};

// An option for each tolerance, kept as text until it is merged with the rules of a luxdiff.toml.
class ToleranceArguments {
 public:
  void declare(const Command& command, const CommandWords& line) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const ToleranceOption& option = tolerance_options()[i];
      const std::string name = std::string("--").append(option.key);
      if (!line.need_option(name)) continue;
      const std::string usage = fmt::format("{} {}", name, option.value_name);
      const std::string help(option.help);
      if (option.value_name.empty()) {
        command.flag(name, values_[i].is_on, help);
      } else if (option.repeatable) {
        command.add(usage, values_[i].many, help);
      } else {
        command.add(usage, values_[i].one, help);
      }
    }
  }

  std::vector<ToleranceSetting> settings() const {
    std::vector<ToleranceSetting> settings;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::string key(tolerance_options()[i].key);
      if (values_[i].is_on) settings.push_back({key, "true"});
      if (values_[i].one) settings.push_back({key, *values_[i].one});
      for (const std::string& text : values_[i].many) settings.push_back({key, text});
    }
    try {
      parse_tolerances(settings);
    } catch (const std::runtime_error& error) {
      fail("--{}; see 'luxdiff --help'", error.what());
    }
    return settings;
  }

 private:
  struct Value {
    bool is_on = false;
    std::optional<std::string> one;
    std::vector<std::string> many;
  };
  std::vector<Value> values_{tolerance_options().size()};
};

// Gives what parses the option, once the command line has been read.
auto declare_pair(const Command& command) {
  auto& text = command.options<std::optional<std::string>>();
  command.add("--pair WORD,WORD", text,
              "With expected,actual, pair x-expected.png with x-actual.png; one folder may hold both");
  return [&text] { return text ? std::optional(parse_pair_words(*text)) : std::nullopt; };
}

void declare_diff(const Command& command, const CommandWords& line) {
  auto& request = command.options<DiffRequest>();
  auto& tolerances = command.options<ToleranceArguments>();
  command.add("REFERENCE", request.reference, "The approved image, or a folder of them");
  command.add("TEST", request.test, "The image to judge, or a folder of them");
  command.add("OUTPUT", request.output, "Where to write the diff image (a PNG); for folders, the reports");
  tolerances.declare(command, line);
  command.flag("--json", request.json, "Print the result as one JSON object");
  command.action([&, words = declare_pair(command)] {
    request.words = words();
    if (request.words && request.test.empty()) request.test = request.reference;
    if (request.test.empty()) fail("give a REFERENCE and a TEST, two images or two folders; see 'luxdiff --help'");
    request.settings = tolerances.settings();
    std::error_code absent;
    const bool folders = is_directory(request.reference, absent) || is_directory(request.test, absent);
    if (request.words && !folders) fail("--pair needs a folder, and {} is none", request.reference.string());
    return folders ? diff_trees(request) : diff_files(request);
  });
}

void declare_approve(const Command& parent, const CommandWords& line) {
  const Command command = parent.subcommand("approve", "Make the test images that do not pass the new references",
                                            "luxdiff approve golden out\n"
                                            "luxdiff approve golden out 'shadows/*' --dry-run\n"
                                            "luxdiff approve golden out --prune");
  if (!line.mention("approve")) return;
  auto& request = command.options<ApproveRequest>();
  auto& tolerances = command.options<ToleranceArguments>();
  command.add("REFERENCE_DIR", request.reference, "The folder of references").required();
  command.add("TEST_DIR", request.test, "The folder of new images").required();
  command.add("NAME", request.patterns, "Only these paths or globs within the folders");
  command.flag("--prune", request.prune, "Also remove the references that have no test image");
  command.flag("--dry-run", request.dry_run, "Only say what would change");
  tolerances.declare(command, line);
  command.action([&, words = declare_pair(command)] {
    request.words = words();
    request.settings = tolerances.settings();
    return approve_images(request);
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  lux::start_heap_on_huge_page();
  const lux::CommandWords line{{argv, argv + argc}};
  const lux::Program program{
      "luxdiff",
      "Compares two images, or two folders of them. With no flag, any change of any stored value is a difference.\n"
      "Exits 0 if they are the same, 1 if they are different, and 2 if it cannot judge.",
      "luxdiff golden.png render.png diff.png\n"
      "luxdiff golden.png render.png --abs 2/255 --max-pixels 0.1%\n"
      "luxdiff golden.exr render.exr --flip 0.02 --json\n"
      "luxdiff golden out report\n"
      "luxdiff test-results --pair expected,actual"};
  return lux::run_program(program, argc, argv, [&](lux::Command command) {
    lux::declare_diff(command, line);
    lux::declare_approve(command, line);
  });
}
