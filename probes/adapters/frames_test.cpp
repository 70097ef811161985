// An engine that hands in only pictures, played by stand_in_engine.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "luxprobe/base/process.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;
using testing::Not;

class FramesAlone : public testing::Test {
 protected:
  using Arguments = std::vector<std::string>;

  static ProcessResult run(const Arguments& arguments) { return run_process(built_program("luxprobe"), arguments); }

  void export_scenes(const std::string& supports, const Arguments& probes = {}) {
    Arguments arguments = {"export", scenes, "--budgets",
                           folder.write("budgets.toml", "[supports]\ninputs = ['frames']\n" + supports)};
    arguments.insert(arguments.end(), probes.begin(), probes.end());
    const ProcessResult result = run(arguments);
    ASSERT_EQ(result.exit_code, 0) << result.err;
  }

  void render(const std::string& conventions = "") {
    const ProcessResult engine = run_process(built_program("..") / "adapters/stand_in_engine",
                                             {scenes, folder.write("engine.toml", "[conventions]\n" + conventions)});
    ASSERT_EQ(engine.exit_code, 0) << engine.err;
  }

  ProcessResult judge() const { return run({"judge", scenes, out, "--budgets", budgets}); }
  ProcessResult gate() const {
    return run({"judge", scenes, out, "--budgets", budgets, "--golden", folder / "golden"});
  }
  void approve() const { ASSERT_EQ(run({"approve", folder / "golden", out, "--accept-failures"}).exit_code, 0); }

  // Replaces each frame by so many renders of it, with a gain and with noise of this relative spread.
  void add_noise(int renders, float gain, float spread) {
    if (clean.empty()) {
      for (const Path& file : std::filesystem::recursive_directory_iterator(scenes / "frames")) {
        if (file.extension() == ".exr") clean.emplace(file, to_linear_rgb(read_image(file)));
      }
    }
    std::filesystem::remove_all(scenes / "frames");
    for (const auto& [file, image] : clean) {
      make_directories(file.parent_path());
      for (int seed = 1; seed <= renders; ++seed) {
        RgbImage noisy = image;
        for (float& value : noisy.values) value *= gain * (1 + spread * (static_cast<float>(bits()) * 0x1p-31F - 1));
        write_exr(renders == 1 ? file : Path(file).replace_extension(std::to_string(seed) + ".exr"), noisy);
      }
    }
  }

  ScratchDir folder;
  Path scenes = folder / "scenes";
  Path out = folder / "out";
  Path budgets = folder / "budgets.toml";
  std::map<Path, RgbImage> clean;
  std::mt19937 bits{1};
};

std::set<std::string> checks_that_ran(const Path& out) {
  std::set<std::string> names;
  for (const ProbeResult& probe : read_results_json(out / "results.json").probes) {
    for (const CheckResult& check : probe.checks) {
      if (ran(check)) names.insert(probe.name + ": " + check.name);
    }
  }
  return names;
}

TEST_F(FramesAlone, MeetFourFifthsOfAShadersChecks) {
  export_scenes("lights = ['point', 'spot', 'directional', 'rect']\nmax_lights = 8\nmaterials = true");
  render();
  const ProcessResult verdict = judge();
  EXPECT_EQ(verdict.exit_code, 0) << verdict.out;
  const std::set<std::string> of_engine = checks_that_ran(out);
  for (const char* material : {"half metal", "clearcoat", "sheen", "anisotropy"}) {
    EXPECT_TRUE(of_engine.contains(std::string("material_layers: ") + material + ": against the reference"));
  }

  const Path shader = folder.write("core.glsl", R"(#include <luxprobe/lighting.glsl>
    LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return lux_evaluate(light, surface); })");
  ASSERT_EQ(run({"run", folder / "shader", "--shader", shader, "--budgets", budgets}).exit_code, 0);
  const std::set<std::string> of_shader = checks_that_ran(folder / "shader");
  const auto met = std::ranges::count_if(of_shader, [&](const std::string& name) { return of_engine.contains(name); });
  EXPECT_GE(5 * met, 4 * std::ssize(of_shader)) << met << " of " << of_shader.size();
}

TEST_F(FramesAlone, FailWithNoSpotHighlight) {
  export_scenes("", {"spot_cone"});
  render("factors.spot_specular = 1e-30");
  const ProcessResult verdict = judge();
  EXPECT_EQ(verdict.exit_code, 1);
  EXPECT_THAT(verdict.out, HasSubstr("spot highlights"));
}

TEST_F(FramesAlone, ShowAChangeToEachHighlightPastAnApproval) {
  export_scenes("lobes = ['specular']\nwithout = ['two_sided', 'zero_size', 'emitter_range']", {"whole_domain"});
  const std::string own = "masking = 'hammon'\n";
  render(own);
  ASSERT_EQ(gate().exit_code, 1);
  approve();
  EXPECT_EQ(gate().exit_code, 0);

  render(own + "factors.specular = 1.05");
  EXPECT_EQ(gate().exit_code, 1);
  const RunResult changed = read_results_json(out / "results.json");
  for (const std::string type : {"point", "spot", "directional", "rect", "disk", "sphere", "tube"}) {
    const auto shows_it = [&](const CheckResult& check) {
      return check.name.starts_with("golden " + type) && check.status == Status::fail;
    };
    EXPECT_TRUE(std::ranges::any_of(changed.probes.at(0).checks, shows_it)) << type;
  }
}

TEST_F(FramesAlone, ThatAreSpoiledFailOnThePointCasesAlone) {
  export_scenes("lights = ['point']", {"whole_domain"});
  render();
  ASSERT_EQ(judge().exit_code, 0);
  const auto expect_failure = [&](const char* fault, auto spoil) {
    render();
    for (const Path& file :
         std::vector<Path>(std::filesystem::directory_iterator(scenes / "frames/whole_domain"), {})) {
      RgbImage image = to_linear_rgb(read_image(file));
      spoil(image.values);
      write_exr(file, image);
    }
    EXPECT_THAT(judge().out, HasSubstr(" 2 failed")) << fault;
  };
  using Floats = std::vector<float>;
  expect_failure("turned over", [](Floats& values) { std::ranges::reverse(values); });
  expect_failure("shifted", [](Floats& values) { std::ranges::rotate(values, values.begin() + 3); });
  expect_failure("clamped", [](Floats& values) {
    const float ceiling = std::ranges::max(values) * 0.9F;
    for (float& value : values) value = std::min(value, ceiling);
  });
  expect_failure("tone-mapped", [](Floats& values) {
    const float white = 10 * std::ranges::max(values);
    for (float& value : values) value /= 1 + value / white;
  });
  expect_failure("stale",
                 [last = Floats(std::size_t{3} * 33 * 33)](Floats& values) mutable { std::swap(values, last); });
}

TEST_F(FramesAlone, AreNotJudgedAsOtherCases) {
  export_scenes("lights = ['point']", {"whole_domain"});
  render();
  folder.write("budgets.toml", read_text(budgets) + "\nroughness = [0.5, 1]");
  const ProcessResult verdict = judge();
  EXPECT_EQ(verdict.exit_code, 1);
  EXPECT_THAT(verdict.out, HasSubstr("shows other cases"));
}

TEST_F(FramesAlone, TellAnEnginesConventions) {
  export_scenes("lights = ['point', 'spot', 'directional', 'rect']", {"identify"});
  EXPECT_THAT(run({"identify", budgets, "--scenes", scenes}).err, HasSubstr("there are no frames"));
  const Arguments lines = {R"(window = "linear")",
                           R"(distance = "softened")",
                           R"(cone = "smoothstep")",
                           R"(diffuse = "burley")",
                           R"(masking = "separable")",
                           R"(fresnel = "none")",
                           R"(energy = "compensated")",
                           R"(emitter_range = "centre")",
                           "softening = 0.5",
                           "least_roughness = 0.1",
                           "scale = 0.001"};
  std::string conventions;
  for (const std::string& line : lines) conventions += line + "\n";
  render(conventions);
  const ProcessResult result = run({"identify", budgets, "--scenes", scenes});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  for (const std::string& line : lines) EXPECT_THAT(read_text(budgets), HasSubstr(line + "\n"));
}

TEST_F(FramesAlone, WithNoiseAreJudgedByTheirBias) {
  export_scenes("lights = ['rect']", {"quadrature_match"});
  render();
  const auto verdict = [&](int renders, float gain, float spread) {
    add_noise(renders, gain, spread);
    return judge();
  };
  const ProcessResult correct = verdict(4, 1, 0.05F);
  EXPECT_EQ(correct.exit_code, 0) << correct.out;
  EXPECT_THAT(read_text(out / "results.json"), HasSubstr("would be caught"));
  for (const float gain : {0.99F, 1.01F}) {
    const ProcessResult biased = verdict(4, gain, 0.05F);
    EXPECT_EQ(biased.exit_code, 1);
    EXPECT_THAT(biased.out, Not(HasSubstr("too noisy")));
  }
  EXPECT_THAT(verdict(4, 1, 0.9F).out, HasSubstr("too noisy"));
  EXPECT_THAT(verdict(3, 1, 0.05F).out, HasSubstr("4 renders or more"));
  const ProcessResult single = verdict(1, 1, 0.05F);
  EXPECT_EQ(single.exit_code, 1);
  EXPECT_THAT(single.out, HasSubstr("looks like noise"));
}

TEST_F(FramesAlone, WithNoisePassBesideAConesEdge) {
  export_scenes("lobes = ['diffuse']", {"spot_cone"});
  render();
  add_noise(4, 1, 0.015F);
  const ProcessResult correct = judge();
  EXPECT_EQ(correct.exit_code, 0) << correct.out;
  add_noise(4, 1.01F, 0.015F);
  EXPECT_EQ(judge().exit_code, 1);
  const RunResult biased = read_results_json(out / "results.json");
  const auto fails_marks = [](const CheckResult& check) {
    return check.name.find("'marks'") != std::string::npos && check.status == Status::fail;
  };
  EXPECT_EQ(std::ranges::count_if(biased.probes.at(0).checks, fails_marks), 3);
}

TEST_F(FramesAlone, WithNoiseTellNoWrongConvention) {
  export_scenes("lights = ['spot']", {"identify"});
  render("diffuse = 'burley'\nfresnel = 'spherical_gaussian'");
  const std::string undeclared = read_text(budgets);
  const auto identify = [&](float spread) {
    add_noise(4, 1, spread);
    folder.write("budgets.toml", undeclared);
    std::string printed = run({"identify", budgets, "--scenes", scenes}).out;
    for (const char* key : {"falloff", "window", "distance", "cone", "masking", "least_", "f90", "energy"})
      EXPECT_THAT(read_text(budgets), Not(HasSubstr(key))) << spread;
    return printed;
  };
  EXPECT_THAT(identify(0.002F), HasSubstr("each spot's own cone"));
  EXPECT_THAT(read_text(budgets), HasSubstr(R"(diffuse = "burley")"));
  EXPECT_THAT(identify(0.5F), HasSubstr("fresnel: cannot tell"));
  EXPECT_THAT(read_text(budgets), Not(HasSubstr("fresnel")));
}

TEST_F(FramesAlone, MayLightMetalsWithAmbientLight) {
  export_scenes("lights = ['ambient']", {"distant_lights"});
  EXPECT_THAT(read_text(scenes / "index.json"), Not(HasSubstr("specular")));
  render();
  const ProcessResult verdict = judge();
  EXPECT_EQ(verdict.exit_code, 0) << verdict.out;
}

TEST_F(FramesAlone, WithNoiseAreHeldToAnApprovalUnderOtherSeeds) {
  export_scenes("lights = ['rect']", {"quadrature_match"});
  render();
  add_noise(4, 0.9F, 0.05F);
  ASSERT_EQ(gate().exit_code, 1);
  approve();
  add_noise(4, 0.9F, 0.05F);
  const ProcessResult same = gate();
  EXPECT_EQ(same.exit_code, 0) << same.out;
  add_noise(4, 0.91F, 0.05F);
  const ProcessResult changed = gate();
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_THAT(changed.out, HasSubstr("toward the truth"));

  // Too noisy for 1%, but not for 5%.
  add_noise(4, 1, 0.3F);
  ASSERT_THAT(judge().out, HasSubstr("too noisy"));
  EXPECT_EQ(run({"approve", folder / "other", out}).exit_code, 2);
  approve();
  add_noise(4, 1, 0.3F);
  const ProcessResult undecided = gate();
  EXPECT_EQ(undecided.exit_code, 0) << undecided.out;
  add_noise(4, 1.05F, 0.3F);
  EXPECT_EQ(gate().exit_code, 1);
}

}  // namespace
}  // namespace lux
