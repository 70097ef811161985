// What a run found. Probes and luxdiff fill these structs; the JSON, CSV, JUnit and HTML writers only read them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/base/version.h"

namespace lux {

// The statuses of Mesa's deqp-runner.
enum class Status { pass, skip, expected_fail, fail, crash, timeout, missing, unexpected_improvement };

// As files spell it: "Pass", "UnexpectedImprovement(Pass)".
std::string_view status_name(Status status);
std::optional<Status> status_named(std::string_view name);
bool is_passing(Status status);
// What a status most likely was before a baseline changed it: ExpectedFail gives Fail, and UnexpectedImprovement Pass.
Status what_it_did(Status status);

// How `measured` is held to `limit`.
enum class Relation {
  near,   // |measured - expected| <= limit
  above,  // measured > limit
  below,  // measured < limit
};

struct WorstPixel {
  std::string frame;  // The name of one of the probe's frames.
  int x = 0;          // From the left.
  int y = 0;          // From the top.
  std::array<double, 3> measured{};
  std::array<double, 3> expected{};
  std::string channel;  // Set if it is no colour, such as "A". Then each triple is its value three times.
};

// A check that did not run (skip, missing) has only a name, a status and a message.
struct CheckResult {
  std::string name;  // Unique within its probe.
  Status status = Status::fail;
  double measured = 0;
  double expected = 0;
  double limit = 0;
  Relation relation = Relation::near;
  std::string unit;     // Of measured, expected and limit: "nits", "relative error"; empty for a plain number.
  std::string basis;    // Why the limit is what it is.
  std::string message;  // Why it did not run, or what is probably wrong.
  std::optional<WorstPixel> worst_pixel;
  std::optional<double> ideal;       // What a perfect result measures, where the limit is one-sided.
  std::optional<double> core_limit;  // The limit without any budget. None if no budget may change it.
  std::string worst_case;            // A line that `luxprobe eval --compare` replays.
  std::optional<double> if_black;    // What a black frame would measure, where that is known.
  // Of an engine's images: what it measures if each pixel takes the best value that the stored one may stand for. This
  // is then what is held to the limit.
  std::optional<double> after_allowance;
  std::vector<std::string> frames;      // Those that it rests on.
  std::string subject;                  // Of a failure: the light and lobe that went wrong, as in "rect highlights".
  std::string cause;                    // Of a failure: what is probably wrong with them. Empty if no pattern fits.
  std::optional<double> typical_error;  // Of that subject's wrong pixels in the whole run, as a share of the truth.
  bool of_goldens = false;              // The suite added it, to hold the probe to what was approved.
};

// Paths are relative to the run's folder, and empty where there is no such file.
struct ImageFiles {
  std::string picture;  // A PNG to look at.
  std::string values;   // The true values, in any format that luxdiff reads.
  std::string tiles;    // Where write_tiles put them for the report, if they were not judged as `values` stores them.
};

// How far a frame is from the same frame in another column of a sweep.
struct FrameDrift {
  std::string against;       // The other column.
  int differing_pixels = 0;  // By more than 0.1%.
  double typical = 0;        // The relative difference within which 99% of the pixels lie.
  double largest = 0;
};

struct FrameResult {
  std::string name;  // Unique within its probe.
  int width = 0;
  int height = 0;
  double exposure = 1;  // The pictures of `rendered` and `reference` show sRGB(value x exposure).
  ImageFiles rendered;
  ImageFiles reference;
  ImageFiles error;
  ImageFiles scale;             // What an error at each pixel is a share of; black where none is judged. No picture.
  int reference_stride = 1;     // The reference was computed on every Nth pixel of every Nth row, and repeated between.
  bool on_knife_edges = false;  // Its cases sit on discontinuities on purpose, so no golden can hold it.
  bool rasterised = false;      // Drawn from meshes, whose silhouettes may cover other pixels on another driver.
  ImageFiles approved;          // A copy of the golden image, where the frame differs from it.
  std::optional<FrameDrift> drift;
  std::array<std::string, 2> error_legend;  // What the two ends of the error picture's heat colours stand for.
  std::string caption;                      // What a reader must know of it, in a sentence or two.
  std::vector<std::array<int, 2>> marks;    // The x and y of pixels to point out.
  ImageFiles golden_scale;  // What a change from a golden is a share of, if that is not `scale`. No picture.
  ImageFiles noise;         // The standard error of each value, if that is the mean of noisy samples. No picture.
  std::optional<int> noise_samples;  // How many of them.

  // Only in the record of an approval.
  std::optional<int> golden_bits;  // The significant bits that were kept. Release 0.1.0 does not say.
  std::optional<int> not_finite;   // Pixels that were accepted as NaN or infinite, if any.
};

// A profile, measured against expected. The three vectors have one length.
struct Plot {
  std::string name;
  std::string x_label;
  std::string y_label;
  std::vector<double> x;
  std::vector<double> measured;
  std::vector<double> expected;
};

// One probe, or one pair of images.
struct ProbeResult {
  std::string name;
  std::string claim;
  Status status = Status::fail;
  double seconds = 0;
  std::string message;  // What the checks do not say: a crash, a validation message, a stale baseline.
  std::string command;  // Reproduces this result.
  std::vector<CheckResult> checks;
  std::vector<FrameResult> frames;
  std::vector<Plot> plots;
  std::string oracle;  // What it is held against.
  std::string column;  // In a sweep, the name of one of the run's columns.

  // Frames that show a failure to the eye. No check rests on them, and no golden holds them.
  std::vector<FrameResult> illustrations;
  std::string sheet;  // The path of one picture of it all.

  std::string shader;         // The user's, as they named it.
  std::string rerun_command;  // Where `command` runs frozen copies of the user's files, this runs the files themselves.
  // Makes this result the approved one. Results that share the command can be approved at once, with all their words.
  std::string approve_command;
  std::vector<std::string> approve_words;  // Quoted for a shell.
  std::string caveat;  // What a pass does not show, though the claim says it. It is printed beside the verdict.

  std::optional<Status> own_status;  // What the suite saw it do, before a baseline or goldens had their say.
  bool in_baseline = false;          // A baseline excuses that.
};

struct DeviceInfo {
  std::string name;    // "llvmpipe (LLVM 15.0.6, 256 bits)"
  std::string driver;  // "Mesa 22.3.6"
  // Some drivers report one version for every release, so it takes all three of these and `driver` to tell them apart.
  std::string driver_id;
  std::string driver_version;

  bool operator==(const DeviceInfo&) const = default;
};

// One of the parts into which a run is split, for `luxprobe merge` to join.
struct Shard {
  int index = 1;  // From 1.
  int count = 1;
  std::vector<std::string> whole;  // The probes of all the parts together.
};

// One driver of a sweep, or one machine of a merged run.
struct Column {
  std::string name;
  DeviceInfo device;
  std::string cpu;
};

struct RunResult {
  DeviceInfo device;  // Empty where none was used.
  std::vector<ProbeResult> probes;
  std::string title = "luxprobe";  // Heads the reports.
  std::string version{lux::version()};
  std::string cpu;  // A software driver's arithmetic depends on it.
  std::optional<Shard> shard;
  std::vector<Column> columns;  // Empty unless several runs stand side by side; then `device` and `cpu` are empty.
};

// Appends a line to the probe's message.
void add_message(ProbeResult& probe, std::string_view line);

// Nothing failed, and something was judged, in every column.
bool holds(const RunResult& run);

// Whether it has numbers, which a Skip or a Missing has not.
bool ran(const CheckResult& check);

// What is held to the limit.
double judged_value(const CheckResult& check);

// By its numbers, whatever its status says. Never for a NaN.
bool is_within_limit(const CheckResult& check);

// How much of the way from the expected or ideal value to its limit a check went: 0 is perfect, and from 1 on it fails.
// Infinite where no ratio says so. Under a ceiling the ideal is 0, unless given. A floor without one allows no error
// that could be used up, so it gives 0 while it holds, and else the limit over the value.
double share_of_limit(const CheckResult& check);

// results.json. A measurement that is not finite is stored as the largest double, so that it stays a number.
void write_results_json(const Path& file, const RunResult& run);
RunResult read_results_json(const Path& file);

// A probe's verdict and checks as the terminal shows them, with measured, expected and limit.
std::string describe(const ProbeResult& probe);

// "measured 0.70213, expected 0.70209, limit 0.001 (nits)", with enough digits to tell the three apart.
std::string describe_numbers(const CheckResult& check);

// Why a probe is not a plain Pass, as text without colour: its message and the checks that did not pass.
std::string describe_failure(const ProbeResult& probe);

// The lines that say how to reproduce it and how to try a fix, indented by `spaces`.
std::string describe_commands(const ProbeResult& probe, std::size_t spaces);

// "lavapipe/wall_evenness" in a sweep, else the probe's name.
std::string full_name(const ProbeResult& probe);

// "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6".
std::string describe(const DeviceInfo& device);

// "12 Pass, 1 Fail".
std::string describe_totals(const RunResult& run);

}  // namespace lux
