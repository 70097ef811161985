// What users have stored in format 1 must open, whole, in every later release. So never edit these texts.
#include <nlohmann/json.hpp>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/fakes_test.h"

namespace lux {
namespace {

using StoredFiles = WithFakeProbes;

TEST_F(StoredFiles, Results) {
  const std::string text = R"json({"format": 1, "version": "0.1.0", "title": "luxprobe", "cpu": "one",
    "device": {"name": "GPU", "driver": "Mesa 22", "driver_id": "id", "driver_version": "0.0.1"},
    "shard": {"index": 2, "count": 2, "whole": ["a", "wall"]},
    "columns": [{"name": "old", "cpu": "two", "device": {"name": "Old GPU", "driver": "Mesa 21"}}],
    "probes": [
     {"name": "a", "status": "UnexpectedImprovement(Pass)"},
     {"name": "wall", "status": "ExpectedFail", "seconds": 0.25, "column": "old", "claim": "It is even.",
      "oracle": "a formula", "message": "known", "command": "probe_wall out",
      "checks": [
       {"name": "skipped", "status": "Skip", "message": "no rects"},
       {"name": "gain", "status": "Fail", "measured": 1.0, "expected": 2.0, "limit": 2.0, "core_limit": 3.0,
        "relation": "above", "share_of_limit": 2.0, "unit": "ratio", "basis": "why", "message": "too dark",
        "worst_pixel": {"frame": "f", "x": 3, "y": 1, "measured": [1.0, 2.0, 3.0], "expected": [4.0, 5.0, 6.0]},
        "worst_case": "{}"}],
      "frames": [
       {"name": "f", "width": 4, "height": 2, "exposure": 0.5, "reference_stride": 3, "rasterised": true,
        "on_knife_edges": true, "error_legend": ["0.0001%", "100%"],
        "rendered": {"picture": "f.png", "values": "f.exr"}, "reference": {"picture": "r.png", "values": "r.exr"},
        "error": {"picture": "e.png", "values": "e.exr"}, "approved": {"picture": "a.png", "values": "a.exr"},
        "drift": {"against": "new", "differing_pixels": 5, "typical": 0.001, "largest": 1.7976931348623157e308}}],
      "plots": [{"name": "p", "x_label": "m", "y_label": "nits", "x": [1.0], "measured": [2.0], "expected": [3.0]}]}]
  })json";
  write_results_json(scratch / "again.json", read_results_json(scratch.write("results.json", text)));
  const nlohmann::json stored = nlohmann::json::parse(text).flatten();
  nlohmann::json again = nlohmann::json::parse(read_text(scratch / "again.json")).flatten();
  for (const auto& [key, value] : stored.items()) EXPECT_EQ(again[key].dump(), value.dump()) << key;
}

TEST_F(StoredFiles, Baseline) {
  const Path file = scratch.write("known.csv",
                                  "# Why.\na,Fail\nb,Crash\nc,Timeout\nd,Missing\ne,Skip\nf,Pass,0.125\n"
                                  "g,ExpectedFail,1.000\nh,UnexpectedImprovement(Pass),2.000\n");
  const std::map<std::string, Status> expected = {{"a", Status::fail},    {"b", Status::crash}, {"c", Status::timeout},
                                                  {"d", Status::missing}, {"e", Status::skip},  {"f", Status::pass},
                                                  {"g", Status::fail},    {"h", Status::pass}};
  EXPECT_EQ(read_baseline(file).expected, expected);
}

TEST_F(StoredFiles, Budgets) {
  const Budgets budgets = read_budgets(scratch.write("budgets.toml", R"(format = 1
    [supports]
    lights = ["directional", "ambient", "point", "spot", "sphere", "rect", "disk", "tube"]
    lobes = ["diffuse", "specular"]
    without = ["two_sided", "zero_size", "emitter_range"]
    max_lights = 32
    inputs = ["frames", "cases"]
    [conventions]
    falloff = "gltf"
    cone = "smoothstep"
    scale = "1/pi"
    clip = 16
    rows = "bottom-up"
    self_consistent = true
    [limits.wall]
    "rect: every normal" = 0.015
    [drivers.fake.wall]
    "rect: every normal" = 0.02)"));
  const Support& support = budgets.support;
  EXPECT_EQ(std::tuple(support.lights.value().size(), support.lobes.value().size(), support.max_lights,
                       support.without.size(), support.inputs.value().size()),
            std::tuple(8U, 2U, 32, 3U, 2U));
  const Conventions& said = budgets.conventions;
  EXPECT_EQ(std::tuple(said.laws.falloff, said.laws.cone, said.scale, said.clip, said.bottom_up, said.self_consistent),
            std::tuple(Falloff::gltf, ConeProfile::smoothstep, 1 / pi, 16, true, true));
  EXPECT_EQ(limits_for(budgets, "wall", {}).at("rect: every normal"), 0.015);
  EXPECT_EQ(limits_for(budgets, "wall", device).at("rect: every normal"), 0.02);
}

TEST_F(StoredFiles, Goldens) {
  const RgbImage grey{2, 1, std::vector<float>(6, 50.0F)};
  scratch.write("golden/fake_a/approved.json",
                R"({"format": 1, "version": "0.0.9", "title": "luxprobe", "cpu": "Old CPU",
    "device": {"name": "Old GPU", "driver": "Old 1.0", "driver_id": "id", "driver_version": "1"}, "columns": [],
    "probes": [{"name": "fake_a", "status": "Pass", "seconds": 0.0, "checks": [], "plots": [], "frames": [
      {"name": "wall", "width": 2, "height": 1, "exposure": 0.01,
       "rendered": {"picture": "", "values": "fake_a/wall.exr"}}]}]})");
  write_exr(scratch / "golden/fake_a/wall.exr", grey, ExrCompression::pxr24);
  add("fake_a", Status::pass, grey);
  EXPECT_THAT(run({"--golden", scratch / "golden"}), Exits(0, "Passed"));
  add("fake_a", Status::pass, {2, 1, std::vector<float>(6, 50.5F)});
  EXPECT_THAT(run({"--golden", scratch / "golden"}), Exits(1, "golden wall"));
  add("fake_a");
  EXPECT_THAT(run({"--golden", scratch / "golden"}), Exits(1, "no longer renders"));
  EXPECT_THAT(results().probes[0].message,
              testing::ContainsRegex("device Old GPU.*driver Old 1.0.*CPU Old CPU.*luxprobe 0.0.9"));
}

}  // namespace
}  // namespace lux
