#include "luxprobe/base/command_line.h"

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>

#include "luxprobe/base/number_in.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/version.h"

namespace lux {
namespace {

// Stricter than CLI11's own conversions, which read "010" as octal and accept "nan".
template <typename Number>
Number parse_number(const std::string& name, const std::string& text) {
  const std::optional<Number> value = number_in<Number>(std::string_view(text).substr(text.starts_with('+') ? 1 : 0));
  if (!value || !std::isfinite(static_cast<double>(*value))) {
    throw CLI::ValidationError(
        name, fmt::format("'{}' is not {}", text, std::is_integral_v<Number> ? "a whole number" : "a number like 0.5"));
  }
  return *value;
}

void assign(const std::string& name, const std::string& text, int& value) { value = parse_number<int>(name, text); }
void assign(const std::string& name, const std::string& text, double& value) {
  value = parse_number<double>(name, text);
}
void assign(const std::string& /*name*/, const std::string& text, std::string& value) { value = text; }
void assign(const std::string& name, const std::string& text, Path& value) {
  // An unset shell variable must not quietly mean "no such file was asked for".
  if (text.empty()) throw CLI::ValidationError(name, "the path is empty");
  value = text;
}
template <typename T>
void assign(const std::string& name, const std::string& text, std::optional<T>& value) {
  assign(name, text, value.emplace());
}
template <typename T>
void assign(const std::string& name, const std::string& text, std::vector<T>& values) {
  assign(name, text, values.emplace_back());
}

template <typename T>
constexpr bool is_vector = false;
template <typename T>
constexpr bool is_vector<std::vector<T>> = true;

// CLI11 takes "[a,b]" for a list of two, where the user means a glob. A NUL at its end, which no argument can hold,
// hides the brackets until the value is assigned. CLI11 wants the last argument first.
std::vector<std::string> guarded_arguments(int argc, char** argv) {
  std::vector<std::string> arguments(std::reverse_iterator(argv + argc),
                                     std::reverse_iterator(argv + std::min(argc, 1)));
  for (std::string& argument : arguments) {
    if (argument.starts_with('[') && argument.ends_with(']')) argument.push_back('\0');
  }
  return arguments;
}

std::string examples_footer(const std::string& examples) {
  return "Examples:\n  " + CLI::detail::find_and_replace(examples, "\n", "\n  ");
}

}  // namespace

Argument Argument::required() const { return Argument(option_->required()); }

Argument Argument::one_of(const std::vector<std::string>& choices) const {
  return Argument(option_->check(CLI::IsMember(choices)));
}

Argument Argument::between(double low, double high) const {
  return Argument(option_->check([low, high, name = option_->get_name()](const std::string& text) {
    const auto value = parse_number<double>(name, text);
    return value >= low && value <= high ? "" : fmt::format("{} is not between {} and {}", text, low, high);
  }));
}

Argument Argument::needs(Argument other) const { return Argument(option_->needs(other.option_)); }

Argument Argument::excludes(Argument other) const { return Argument(option_->excludes(other.option_)); }

template <typename T>
Argument Command::add(const std::string& usage, T& value, const std::string& help) const {
  const std::size_t space = usage.find(' ');
  const std::string name = usage.substr(0, space);
  const CLI::callback_t read = [name, &value](const CLI::results_t& texts) {
    for (const std::string& text : texts) assign(name, text.substr(0, text.find('\0')), value);
    return true;
  };
  CLI::Option* option = app_->add_option(name, read, help);
  if (space != std::string::npos) option->type_name(usage.substr(space + 1));
  if constexpr (is_vector<T>) {
    option->take_all();
    if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
  }
  return Argument(option);
}

template Argument Command::add(const std::string&, int&, const std::string&) const;
template Argument Command::add(const std::string&, double&, const std::string&) const;
template Argument Command::add(const std::string&, std::string&, const std::string&) const;
template Argument Command::add(const std::string&, Path&, const std::string&) const;
template Argument Command::add(const std::string&, std::optional<int>&, const std::string&) const;
template Argument Command::add(const std::string&, std::optional<double>&, const std::string&) const;
template Argument Command::add(const std::string&, std::optional<std::string>&, const std::string&) const;
template Argument Command::add(const std::string&, std::optional<Path>&, const std::string&) const;
template Argument Command::add(const std::string&, std::vector<std::string>&, const std::string&) const;
template Argument Command::add(const std::string&, std::vector<Path>&, const std::string&) const;

Argument Command::flag(const std::string& name, bool& value, const std::string& help) const {
  return Argument(app_->add_flag(name, value, help));
}

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& examples) const {
  app_->require_subcommand(0, 1);
  return Command(app_->add_subcommand(name, summary)->footer(examples_footer(examples)), state_);
}

void Command::action(std::function<int()> run) const {
  app_->callback([app = app_, state = state_, run = std::move(run)] {
    if (app->get_subcommands().empty()) state->exit_code = run();
  });
}

int run_program(const Program& program, int argc, char** argv, const std::function<void(Command)>& declare) {
  prepare_standard_streams();
  const std::string out_of_memory = program.name + ": out of memory\n";
  explain_crashes_from_want_of_memory(out_of_memory);
  ProgramState state;
  try {
    CLI::App app(program.summary, program.name);
    app.allow_windows_style_options(false);  // There too, a word that starts with a slash is a path.
    app.footer(examples_footer(program.examples));
    app.set_version_flag("--version", fmt::format("{} {}", program.name, version()));
    declare(Command(&app, &state));
    try {
      app.parse(guarded_arguments(argc, argv));
    } catch (const CLI::Success& request) {
      state.exit_code = app.exit(request);
    } catch (const CLI::ParseError& error) {
      const auto chosen = app.get_subcommands();
      fail("{}; see '{}{} --help'", error.what(), program.name, chosen.empty() ? "" : " " + chosen[0]->get_name());
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail("cannot write the results to standard output");
    return state.exit_code;
  } catch (const std::bad_alloc&) {
    std::fputs(out_of_memory.c_str(), stderr);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program.name, error.what());
  }
  return exit_cannot_judge;
}

}  // namespace lux
