#include "luxprobe/results/json.h"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/json_quoted.h"

namespace lux {
namespace {

using Json = nlohmann::ordered_json;

// Goes up only when an older reader would misread a newer file. New keys do not need that.
constexpr int results_format = 1;
constexpr std::array<std::string_view, 3> relation_names = {"near", "above", "below"};

// Each struct lists its keys once, for a Writer and a Reader alike. Only the `required` ones must be in a file.
void keys(auto& io, WorstPixel& pixel) {
  io("frame", pixel.frame)("x", pixel.x)("y", pixel.y)("measured", pixel.measured)("expected", pixel.expected);
  io("channel", pixel.channel);
}
void keys(auto& io, CheckResult& check) {
  io.required("name", check.name).required("status", check.status)("ideal", check.ideal);
  if (ran(check)) {
    io.required("measured", check.measured)("expected", check.expected)("limit", check.limit);
    io("core_limit", check.core_limit)("if_black", check.if_black)("relation", check.relation);
    io("after_allowance", check.after_allowance);
    io.derived("share_of_limit", share_of_limit(check));
  }
  io("of_goldens", check.of_goldens);
  io("unit", check.unit)("basis", check.basis)("message", check.message);
  io("worst_pixel", check.worst_pixel)("worst_case", check.worst_case);
  io("typical_error", check.typical_error);
  io.if_any("frames", check.frames).if_any("subject", check.subject).if_any("cause", check.cause);
}
void keys(auto& io, ImageFiles& files) { io("picture", files.picture)("values", files.values)("tiles", files.tiles); }
void keys(auto& io, FrameDrift& drift) {
  io("against", drift.against)("differing_pixels", drift.differing_pixels);
  io("typical", drift.typical)("largest", drift.largest);
}
void keys(auto& io, FrameResult& frame) {
  io.required("name", frame.name)("width", frame.width)("height", frame.height)("exposure", frame.exposure);
  io("rendered", frame.rendered)("reference", frame.reference)("error", frame.error)("approved", frame.approved);
  io("scale", frame.scale)("reference_stride", frame.reference_stride)("rasterised", frame.rasterised);
  io("golden_scale", frame.golden_scale);
  io("noise", frame.noise);
  io("noise_samples", frame.noise_samples);
  io("golden_bits", frame.golden_bits)("not_finite", frame.not_finite);
  io("on_knife_edges", frame.on_knife_edges)("drift", frame.drift);
  io("error_legend", frame.error_legend)("caption", frame.caption)("marks", frame.marks);
}
void keys(auto& io, Plot& plot) {
  io("name", plot.name)("x_label", plot.x_label)("y_label", plot.y_label);
  io("x", plot.x)("measured", plot.measured)("expected", plot.expected);
}
void keys(auto& io, ProbeResult& probe) {
  io.required("name", probe.name).required("status", probe.status)("seconds", probe.seconds);
  io("own_status", probe.own_status)("in_baseline", probe.in_baseline);
  io("column", probe.column)("claim", probe.claim)("oracle", probe.oracle);
  io("message", probe.message)("command", probe.command).if_any("caveat", probe.caveat);
  io("checks", probe.checks)("frames", probe.frames)("plots", probe.plots);
  io.if_any("illustrations", probe.illustrations).if_any("sheet", probe.sheet);
  io.if_any("shader", probe.shader).if_any("rerun_command", probe.rerun_command);
  io.if_any("approve_command", probe.approve_command).if_any("approve_words", probe.approve_words);
}
void keys(auto& io, DeviceInfo& device) {
  io("name", device.name)("driver", device.driver);
  io("driver_id", device.driver_id)("driver_version", device.driver_version);
}
void keys(auto& io, Shard& shard) {
  io.required("index", shard.index).required("count", shard.count).required("whole", shard.whole);
}
void keys(auto& io, Column& column) { io.required("name", column.name)("device", column.device)("cpu", column.cpu); }
void keys(auto& io, RunResult& run) {
  io("version", run.version)("title", run.title)("device", run.device)("cpu", run.cpu)("shard", run.shard);
  io("columns", run.columns).required("probes", run.probes);
}

template <typename T>
concept List = requires(T list) { list[0]; } && !std::same_as<T, std::string>;

struct Writer {
  Json object = Json::object();

  // When an ordered object grows, it copies all that it holds.
  Writer() { object.get_ref<Json::object_t&>().reserve(16); }

  template <typename T>
  static Json encode(T& value) {
    if constexpr (std::same_as<T, double>) {
      return std::isfinite(value) ? value : std::numeric_limits<double>::max();
    } else if constexpr (std::same_as<T, Status>) {
      return status_name(value);
    } else if constexpr (std::same_as<T, Relation>) {
      return relation_names.at(static_cast<std::size_t>(value));
    } else if constexpr (std::integral<T> || std::same_as<T, std::string>) {
      return value;
    } else if constexpr (List<T>) {
      Json list = Json::array();
      for (auto& item : value) list.push_back(encode(item));
      return list;
    } else {
      Writer writer;
      keys(writer, value);
      return std::move(writer.object);
    }
  }

  Writer& operator()(const char* key, auto& value) { return required(key, value); }
  template <typename T>
  Writer& operator()(const char* key, std::optional<T>& value) {
    return value ? required(key, *value) : *this;
  }
  // For what most results lack, so that it costs a folder of passing images nothing.
  Writer& if_any(const char* key, auto& value) { return value.empty() ? *this : required(key, value); }
  Writer& required(const char* key, auto& value) {
    object[key] = encode(value);
    return *this;
  }
  void derived(const char* key, double value) { required(key, value); }
};

struct Reader {
  const nlohmann::json& object;

  template <typename T>
  static void decode(const nlohmann::json& json, T& value) {
    if constexpr (std::same_as<T, Status>) {
      const std::optional<Status> status = status_named(json.get<std::string>());
      if (!status) fail("{} is not a status", json.dump());
      value = *status;
    } else if constexpr (std::same_as<T, Relation>) {
      const auto found = std::ranges::find(relation_names, json.get<std::string>());
      if (found == relation_names.end()) fail("{} is not a relation", json.dump());
      value = static_cast<Relation>(found - relation_names.begin());
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      json.get_to(value);
    } else if constexpr (List<T>) {
      if (!json.is_array()) fail("found a JSON {} in place of a list", json.type_name());
      if constexpr (requires { value.resize(0); }) value.resize(json.size());
      for (std::size_t i = 0; i < value.size(); ++i) decode(json.at(i), value[i]);
    } else if constexpr (requires { value.emplace(); }) {
      decode(json, value.emplace());
    } else {
      Reader reader{json};
      keys(reader, value);
    }
  }

  Reader& operator()(const char* key, auto& value) { return object.contains(key) ? required(key, value) : *this; }
  Reader& if_any(const char* key, auto& value) { return (*this)(key, value); }
  Reader& required(const char* key, auto& value) {
    decode(object.at(key), value);
    return *this;
  }
  void derived(const char* /*key*/, double /*value*/) {}
};

std::string dump(const Json& json) { return json.dump(1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

std::string results_json(RunResult run) {
  Writer writer;
  writer.object["format"] = results_format;
  keys(writer, run);  // It serves the reader too, so it takes nothing const.
  return dump(writer.object) + '\n';
}

std::string valid_utf8(std::string_view text) { return Json::parse(json_quoted(text)); }

void write_results_json(const Path& file, const RunResult& run) { write_file(file, results_json(run)); }

RunResult read_results_json(const Path& file) {
  const std::string text = read_text(file);
  try {
    const auto json = nlohmann::json::parse(text);
    if (const double format = json.at("format"); format != results_format) {
      fail("it has format {}, and this release reads format {}; use a newer one", format, results_format);
    }
    RunResult run;
    Reader::decode(json, run);
    return run;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    fail("cannot read the results in {}: {}", file.string(), error.what());
  }
}

}  // namespace lux
