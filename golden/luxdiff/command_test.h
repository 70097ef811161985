// Runs the command as users do, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {

inline std::string grey_png(std::uint8_t code, int side = 8) {
  return encode_png(side, side, 1, std::vector(static_cast<std::size_t>(side * side), code));
}

class Luxdiff : public testing::Test {
 protected:
  void SetUp() override { current_path(folder.path()); }
  void TearDown() override { current_path(start); }

  // Returns the exit code, and keeps what was printed.
  int run(const std::vector<std::string>& arguments) {
    const ProcessResult result = run_process(built_program("luxdiff"), arguments, {{{"GITHUB_STEP_SUMMARY", ""}}});
    out = result.out;
    err = result.err;
    return result.exit_code;
  }

  void write_pair(const std::string& name, std::uint8_t reference, std::uint8_t test) const {
    folder.write("ref/" + name, grey_png(reference));
    folder.write("new/" + name, grey_png(test));
  }

  Path start = std::filesystem::current_path();
  ScratchDir folder;
  std::string out;
  std::string err;
};

}  // namespace lux
