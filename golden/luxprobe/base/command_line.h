// Declares a command's arguments. CLI11 does the parsing, behind this header because it costs ten seconds a file to
// compile, and so that every command shares one set of exit codes and one style of message.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/base/error.h"
#include "luxprobe/base/files.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace lux {

// One declared argument. Each method adds a rule and returns the argument.
class Argument {
 public:
  explicit Argument(CLI::Option* option) : option_(option) {}

  Argument required() const;
  Argument one_of(const std::vector<std::string>& choices) const;
  Argument between(double low, double high) const;
  Argument needs(Argument other) const;
  Argument excludes(Argument other) const;

 private:
  CLI::Option* option_;
};

// What outlives the declarations of a program's commands.
struct ProgramState {
  std::vector<std::shared_ptr<void>> options;
  int exit_code = exit_cannot_judge;
};

class Command {
 public:
  Command(CLI::App* app, ProgramState* state) : app_(app), state_(state) {}

  // `usage` is as the help shows it: "--jobs N" is an option and "OUT_DIR" a positional argument. A vector makes an
  // option repeatable and a positional argument take the rest. T is a string, Path, int or double, or an optional or
  // a vector of those. What `value` holds beforehand is the default.
  template <typename T>
  Argument add(const std::string& usage, T& value, const std::string& help) const;
  Argument flag(const std::string& name, bool& value, const std::string& help) const;

  // `examples` are whole command lines, one a line, shown at the end of the help.
  Command subcommand(const std::string& name, const std::string& summary, const std::string& examples) const;

  // What to do once the arguments are read, unless a subcommand was chosen. It returns the exit code.
  void action(std::function<int()> run) const;

  // Storage for the values of arguments, which lives as long as the command.
  template <typename Options>
  Options& options() const {
    const auto options = std::make_shared<Options>();
    state_->options.push_back(options);
    return *options;
  }

 private:
  CLI::App* app_;
  ProgramState* state_;
};

struct Program {
  std::string name;
  std::string summary;
  std::string examples;
};

// The whole of a `main`: lets `declare` describe the command, parses, and runs its action. A usage error, an exception
// or a result that could not be written to stdout is reported on stderr and gives exit_cannot_judge.
int run_program(const Program& program, int argc, char** argv, const std::function<void(Command)>& declare);

}  // namespace lux
