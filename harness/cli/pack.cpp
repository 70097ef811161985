// luxprobe pack: cases as the bytes that a shader reads, so that an adapter for another API needs no units or defaults.
#include <cstdio>

#include "line_reader.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/scene/light_image_file.h"
#include "subcommands.h"

namespace lux {
namespace {

struct PackOptions {
  std::optional<Path> file;
};

struct PackedCase {
  gpu::LuxLight light;
  gpu::LuxSurface surface;
};

PackedCase pack_line(const Line& line, const std::string& origin, LightFiles& files) {
  try {
    const Case parsed = parse_case(line.text, {.files = &files}).value;
    return {pack(parsed.light), pack(parsed.surface)};
  } catch (const std::invalid_argument& error) {
    fail("{}, line {}: {}", origin, line.number, error.what());
  }
}

}  // namespace

void declare_pack(Command parent) {
  const Command command = parent.subcommand("pack", "Write each case as a LuxLight and a LuxSurface, in binary",
                                            "luxprobe pack scenes/cases.jsonl > cases.bin");
  auto& options = command.options<PackOptions>();
  command.add("FILE", options.file,
              "The cases, as for 'luxprobe eval'; standard input if there is none, or if it is -");
  command.action([&options] {
    constexpr std::size_t batch_lines = 4096;
    LightFiles files(options.file.value_or("").parent_path(), read_light_image);
    LineReader reader(options.file == "-" ? std::nullopt : options.file);
    for (auto lines = reader.next_batch(batch_lines); !lines.empty(); lines = reader.next_batch(batch_lines)) {
      std::vector<PackedCase> cases;
      for (const Line& line : lines) cases.push_back(pack_line(line, reader.origin(), files));
      const std::size_t written = std::fwrite(cases.data(), sizeof(PackedCase), cases.size(), stdout);
      if (written != cases.size() || std::fflush(stdout) != 0) fail("cannot write to standard output");
    }
    return exit_holds;
  });
}

}  // namespace lux
