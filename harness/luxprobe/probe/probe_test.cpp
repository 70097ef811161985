// What makes a probe pass, fail or skip, with a source that needs no device.
#include "luxprobe/probe/probe.h"

#include <gmock/gmock.h>

#include "luxprobe/budget/ratchet.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::HasSubstr;

// The reference, as a user's shader with a fault of the test's choosing.
struct FakeShader final : Source {
  std::function<void(Case&)> before = [](Case&) {};
  std::function<void(const Case&, Rgb&)> after = [](const Case&, Rgb&) {};
  double precision = 0;  // Relative, as of an engine's image.

  DeviceInfo device() const override { return {.name = "Fake GPU 9000", .driver = "Fake 1.0"}; }
  std::vector<VisiblePoint> rasterise(const std::string& /*name*/, const Scene& /*scene*/) override { return {}; }
  Observation observe(const Question& question) override {
    Observation observation{Values(question.size(), Rgb(0))};
    for (const std::size_t pixel : question.covered()) {
      Case each{question.lights[pixel], question.surfaces[pixel]};
      before(each);
      observation.value[pixel] = reference::evaluate(each.light, each.surface, {.specular = false}).value.diffuse;
      after(each, observation.value[pixel]);
    }
    if (precision > 0) {
      Allowance& allowance = observation.allowance.emplace(Allowance{.counts = std::vector(question.size(), true)});
      for (const Rgb& value : observation.value) {
        allowance.least.push_back(value * (1 - precision));
        allowance.most.push_back(value * (1 + precision));
      }
    }
    return observation;
  }
};

std::vector<Case> under(const Light& light, Model model = Model::physical) {
  const Light above = placed(light, {0, 0, 1}, model);
  return {{above, {}}, {above, {.position = {0.5, 0, 0}}}, {above, {.normal = {1, 0, 0.2}}}};
}

void match(Probe& probe, const Light& light, Model model = Model::physical) {
  probe.section(name_of(light.type), [&] {
    probe.expect_match("match", probe.measure("cases", under(light, model)), tolerance::exact_diffuse);
  });
}

class Probes : public testing::Test {
 protected:
  ProbeResult run(const std::function<void(Probe&)>& body, const std::string& budgets = "") {
    const ProbeSettings settings{.budgets = read_budgets(folder.write("budgets.toml", budgets))};
    Notebook notebook;
    run_body({"test"}, body, shader, settings, notebook);
    make_directories(folder / "test");
    FrameWriter writer(folder.path(), "test");
    return conclude({"test"}, notebook, shader, settings.budgets, writer);
  }

  Status status(const Light& light, const std::string& budgets = "") {
    return run([&](Probe& probe) { match(probe, light); }, budgets).status;
  }

  void brighten(double factor) {
    shader.after = [factor](const Case&, Rgb& value) { value *= factor; };
  }

  ScratchDir folder;
  FakeShader shader;
};

TEST_F(Probes, TheLimitSeparatesPassFromFail) {
  brighten(1.0009);
  EXPECT_EQ(status(point_light()), Status::pass);
  brighten(1.0011);
  EXPECT_EQ(status(point_light()), Status::fail);
  brighten(0.9989);
  EXPECT_EQ(status(point_light()), Status::fail);
}

TEST_F(Probes, AnImpossibleValueFailsEvenWhereNothingLooks) {
  for (const double value : {double{NAN}, double{INFINITY}, -1e-9}) {
    shader.after = [value](const Case& each, Rgb& result) {
      result.b = each.surface.position.x > 0 ? value : result.b;
    };
    const ProbeResult result = run([](Probe& probe) {
      probe.expect("first", probe.measure("cases", under(point_light())).rendered[0].b).above(0, "lit");
    });
    EXPECT_EQ(result.checks.front().status, Status::pass);
    EXPECT_EQ(result.status, Status::fail) << value;
  }
}

TEST_F(Probes, NoRelationHoldsForANan) {
  brighten(NAN);
  const ProbeResult result = run([](Probe& probe) {
    const Frame& frame = probe.measure("cases", under(point_light()));
    probe.expect("near", peak(frame.rendered)).near(0, {.absolute = 1e300});
    probe.expect("above", peak(frame.rendered)).above(-1, "");
    probe.expect("below", difference(frame.rendered, frame.reference)).below(1e300, "");
    probe.expect_summed_match("summed", frame, {.relative = 1e300});
  });
  EXPECT_EQ(std::ranges::count(result.checks, Status::fail, &CheckResult::status), 5);
}

TEST_F(Probes, NothingJudgedIsNeverAPass) {
  EXPECT_THAT(error_of([&] { run([](Probe&) {}); }), HasSubstr("checked nothing"));
  EXPECT_EQ(run([](Probe& probe) { match(probe, rect(1, 1), Model::wrap); }).status, Status::skip);
  EXPECT_EQ(run([](Probe& probe) { probe.expect("host", 1).above(0, ""); }).status, Status::skip);
  EXPECT_EQ(run([](Probe& probe) { probe.expect_match("none", probe.measure("one", under(rect(1, 1))), {}); }).status,
            Status::fail);  // The reference's own doubt counts against it.
}

TEST_F(Probes, AnUnsupportedLightSkipsItsSectionAlone) {
  const auto both = [](Probe& probe) {
    match(probe, disk(1));
    match(probe, point_light());
  };
  const std::string points_only = "supports.lights = ['point']\n";
  const ProbeResult result = run(both, points_only);
  EXPECT_EQ(result.status, Status::pass);
  EXPECT_THAT(result.checks[0].message, HasSubstr("disk"));
  EXPECT_EQ(run(both, points_only + "limits.test.'disk: match' = 0.5").status, Status::fail);
}

TEST_F(Probes, ADriversLimitOverridesTheGeneralOne) {
  brighten(1.02);
  const std::string general = "limits.test.'point: match' = 0.01\n";
  EXPECT_EQ(status(point_light(), general), Status::fail);
  EXPECT_EQ(status(point_light(), general + "drivers.'fake gpu'.test.'point: match' = 0.03"), Status::pass);
  EXPECT_EQ(status(point_light(), general + "drivers.other.test.'point: match' = 0.03"), Status::fail);
}

TEST_F(Probes, ADeclaredConeReplacesTheClosedFormButStillJudges) {
  const auto closed_form = [](Probe& probe) {
    const Frame& frame = probe.measure("cases", under(spot_light(10, 40)));
    // t^2 x cosine / (pi x distance^2), with t = 0.58686.
    probe.expect("off the axis", frame.rendered[1].g).near(0.078443, {.relative = 1e-3});
  };
  EXPECT_EQ(run(closed_form).status, Status::pass);
  shader.before = [](Case& each) { each.light.cone = Cone::smoothstep; };
  EXPECT_EQ(run(closed_form).status, Status::fail);
  EXPECT_EQ(run(closed_form, "conventions.cone = 'smoothstep'").status, Status::pass);
  EXPECT_EQ(run(closed_form, "conventions.cone = 'smoothstep'\nlimits.test.'off the axis' = 50").status, Status::pass);
  EXPECT_EQ(run(closed_form, "conventions.cone = 'linear'").status, Status::fail);
  // A limit in nits must not be read as a relative one.
  EXPECT_EQ(run(closed_form, "conventions.cone = 'linear'\nlimits.test.'off the axis' = 50").status, Status::fail);
}

TEST_F(Probes, SelfConsistencyAcceptsAnotherBrdfButNotAWrongEmitter) {
  const std::string own_brdf = "conventions.self_consistent = true";
  shader.after = [](const Case& each, Rgb& value) { value *= 0.8 + 0.1 * each.surface.normal.x; };
  EXPECT_EQ(status(rect(2, 1)), Status::fail);
  EXPECT_EQ(status(rect(2, 1), own_brdf), Status::pass);
  shader.before = [](Case& each) { each.light.width *= 1.02; };
  EXPECT_EQ(status(rect(2, 1), own_brdf), Status::fail);
  brighten(1e-5);  // An exposure must not hide that.
  EXPECT_EQ(status(rect(2, 1), own_brdf), Status::fail);
  shader.after = [](const Case&, Rgb& value) { value = Rgb(1); };
  EXPECT_EQ(status(point_light(), own_brdf), Status::fail);
  brighten(0);
  EXPECT_EQ(status(rect(2, 1), own_brdf), Status::missing);
}

TEST_F(Probes, AMeasurementOfJudgedPixelsIsHeldUnderAnyConventions) {
  const auto body = [](Probe& probe) {
    probe.measure("cases", under(point_light()));
    probe.expect("closed form", 2).below(1, "");
    probe.expect("of judged pixels", 2).under_any_conventions().below(1, "");
  };
  std::vector<std::string> failing;
  for (const CheckResult& check : run(body, "conventions.self_consistent = true").checks) {
    if (check.status == Status::fail) failing.push_back(check.name);
  }
  EXPECT_THAT(failing, testing::ElementsAre("of judged pixels"));
  EXPECT_THAT(describe(run(body, "conventions.self_consistent = true")), HasSubstr("BRDF itself went unjudged"));
}

TEST_F(Probes, TheRatchetAcceptsTodayAndTouchesNothingElse) {
  const auto body = [](Probe& probe) { match(probe, point_light()); };
  const auto ratcheted = [&](double factor, const std::string& text) {
    brighten(factor);
    const RunResult today{shader.device(), {run(body, text)}};
    const auto [changes, inexcusable] = ratchet(read_budgets(folder / "budgets.toml"), today, {});
    return inexcusable.empty() ? with_limits(text, changes) : inexcusable.front();
  };
  const auto file = [](const std::string& table, const std::string& limit) {
    return "# Ours.\r\n\r\n[" + table + ".test]\r\n\"point: match\" = " + limit + "\r\n";
  };
  EXPECT_EQ(ratcheted(1.0201, "# Ours.\r\n"), file("limits", "0.0252"));
  EXPECT_EQ(run(body, file("limits", "0.0252")).status, Status::pass);
  EXPECT_EQ(ratcheted(1.0301, file("limits", "0.0252 # Why.")), file("limits", "0.0377 # Why."));
  EXPECT_EQ(ratcheted(1.0301, file("drivers.fake", "0.9")), file("drivers.fake", "0.0377"));
  EXPECT_EQ(ratcheted(1, file("limits", "0.0252")), file("limits", "0.001"));
  EXPECT_EQ(ratcheted(1, file("limits", "1e-5")), file("limits", "1e-5"));
  EXPECT_THAT(ratcheted(0, ""), HasSubstr("10%"));
  EXPECT_THAT(ratcheted(1.045, ""), HasSubstr("10%"));  // A limit of 5.6% would pass a drop from there to 0.945.

  const std::vector<LimitChange> second = {{"", "test", "b", 2}};
  EXPECT_EQ(with_limits("[limits.test]\n'é' = 1\n[supports]", second),
            "[limits.test]\n'é' = 1\n\"b\" = 2\n[supports]\n");
  EXPECT_EQ(with_limits("limits.test = {'é' = 1, b = 1e3}", second), "limits.test = {'é' = 1, b = 2}");
  EXPECT_THAT(error_of([&] { with_limits("limits.test.a = 1", second); }), HasSubstr("under a header"));
}

TEST_F(Probes, TheRatchetHidesNoTenthWhereTheLightIsOblique) {
  const auto refusals = [&](double factor) {
    brighten(factor);
    const ProbeResult result = run([](Probe& probe) {
      const Case tilted{placed(rect(1, 1), {0, 0, 1}), {.normal = {1, 0, 1}}};
      probe.expect_match("match", probe.measure("cases", {{tilted}}), tolerance::exact_diffuse);
    });
    EXPECT_LT(result.checks[0].measured, 0.75);  // Errors are shares of what a surface that faced the light would get.
    return ratchet({}, {shader.device(), {result}}, {}).inexcusable.size();
  };
  EXPECT_EQ(refusals(0), 1);
  EXPECT_EQ(refusals(0.95), 1);  // It measures 3.5%, but the light is 5% off.
  EXPECT_EQ(refusals(0.97), 0);
}

TEST_F(Probes, TheRatchetPutsNoLimitOnACountOrOnDarkness) {
  brighten(-1);
  const ProbeResult result = run([](Probe& probe) {
    const Frame& frame = probe.measure("cases", under(point_light()));
    probe.expect("NaN, infinite or negative", static_cast<double>(pixels_negative(frame.rendered).size())).near(0, {});
    probe.expect("of unknown meaning", 2).below(1, "");
  });
  const Ratcheted ratcheted = ratchet({}, {shader.device(), {result}}, {});
  EXPECT_THAT(ratcheted.changes, testing::IsEmpty());
  EXPECT_EQ(ratcheted.inexcusable.size(), 3);  // With every probe's own count of negative pixels.
}

TEST_F(Probes, AnAllowanceStandsBesideTheMeasurementAndNeverChangesIt) {
  shader.precision = 0.01;
  const auto body = [](Probe& probe) {
    const Frame& frame = probe.measure("cases", under(point_light()));
    probe.expect_match("match", frame, tolerance::exact_diffuse);
    probe.expect("below the light", frame.rendered[0].g).near(1 / pi, tolerance::exact_diffuse);
  };
  brighten(1.005);
  const ProbeResult within = run(body);
  EXPECT_EQ(within.status, Status::pass);
  EXPECT_NEAR(within.checks[0].measured, 0.005, 1e-5);
  EXPECT_NEAR(within.checks[1].measured, 1.005 / pi, 1e-5);
  EXPECT_NEAR(within.checks[1].after_allowance.value(), 1 / pi, 1e-5);
  brighten(1.012);
  EXPECT_EQ(std::ranges::count(run(body).checks, Status::fail, &CheckResult::status), 2);
}

TEST_F(Probes, SupportLeavesOutCasesAndNotFrames) {
  const auto body = [](Probe& probe) {
    Light two_sided = rect(1, 1);
    two_sided.two_sided = true;
    Light far_pin = placed(rect(0.01, 0.01), {0, 0, 1000});
    const std::vector<Case> cases{
        under(rect(1, 1))[0], under(rect(0, 1))[0], under(rect(1e-5, 1e-5))[0], {far_pin, {}}, under(two_sided)[0]};
    probe.expect_match("match", probe.measure("cases", cases), tolerance::exact_diffuse);
  };
  const auto status_with_nan_if = [&](const std::function<bool(const Light&)>& is_faulty, const std::string& budgets) {
    shader.after = [&](const Case& each, Rgb& value) { value = is_faulty(each.light) ? Rgb(NAN) : value; };
    return run(body, budgets).status;
  };
  const std::string without = "supports.without = ['zero_size', 'two_sided']";
  const auto is_unusual = [](const Light& light) { return light.width < 1 || light.two_sided; };
  EXPECT_EQ(status_with_nan_if(is_unusual, ""), Status::fail);
  EXPECT_EQ(status_with_nan_if(is_unusual, without), Status::pass);
  EXPECT_EQ(status_with_nan_if(std::not_fn(is_unusual), without), Status::fail);
}

TEST_F(Probes, AViewFromBelowNeedOnlyGivePossibleLight) {
  const auto status_with = [&](double value_from_below) {
    shader.after = [&](const Case& each, Rgb& value) {
      value = each.surface.view.z < 0 ? Rgb(value_from_below) : value;
    };
    return run([](Probe& probe) {
             std::vector<Case> cases = under(point_light());
             cases[1].surface.view = {1, 0, -0.1};
             probe.expect_match("match", probe.measure("cases", cases), tolerance::exact_diffuse);
           })
        .status;
  };
  EXPECT_EQ(status_with(7), Status::pass);
  EXPECT_EQ(status_with(-1), Status::fail);
  EXPECT_EQ(status_with(NAN), Status::fail);
}

TEST_F(Probes, ACheckOfTheHostIsNoUsersPass) {
  const ProbeResult result = run([](Probe& probe) {
    probe.measure("cases", under(point_light()));
    probe.expect("host", 1).of_the_host().above(0, "");
  });
  EXPECT_EQ(result.status, Status::skip);
  EXPECT_EQ(std::ranges::count(result.checks, "host", &CheckResult::name), 0);
}

TEST_F(Probes, AStandInHasItsOwnNameAndTakesOverAStoredLimit) {
  const auto body = [](Probe& probe) {
    const Frame& frame = probe.measure("cases", under(point_light()));
    probe.expect("at 1 m", frame.rendered[0].g).near(1 / pi, tolerance::arithmetic);
    probe.expect("at 1 m again", frame.rendered[0].g).near(1 / pi, tolerance::arithmetic);
  };
  const std::string classic = "conventions.falloff = 'classic'\n";
  brighten(1.02);
  const ProbeResult result = run(body, classic);
  ASSERT_EQ(result.checks.size(), 3);
  EXPECT_EQ(result.checks[0].name, "the frame 'cases', as a whole");
  EXPECT_THAT(result.checks[0].frames, testing::ElementsAre("cases"));
  EXPECT_EQ(result.status, Status::fail);
  EXPECT_EQ(run(body, classic + "limits.test.'at 1 m (as a match)' = 0.025").status, Status::pass);
  EXPECT_EQ(run(body, classic + "limits.test.'at 1 m (as a match)' = 0.015").status, Status::fail);
}

TEST_F(Probes, LimitsAreAddedToSeveralTablesAtOnce) {
  EXPECT_EQ(
      with_limits("[limits.a]\nx = 1\n[limits.b]\nx = 1",
                  {{"", "c", "x", 2}, {"", "b", "y", 3}, {"", "a", "x", 0.5}, {"", "b", "z", 4}, {"", "c", "y", 5}}),
      "[limits.a]\nx = 0.5\n[limits.b]\nx = 1\n\"y\" = 3\n\"z\" = 4\n\n[limits.c]\n\"x\" = 2\n\"y\" = 5\n");
}

TEST_F(Probes, AFaultInTheBudgetsIsNamedWithItsLine) {
  const auto error_in = [&](const char* text) { return error_of([&] { read_budgets(folder.write("b.toml", text)); }); };
  EXPECT_THAT(error_in("scale = 0,5"), testing::HasSubstr("a point, not a comma"));
  EXPECT_THAT(error_in("\n[supports]\nlight = []"), HasSubstr("line 3: 'light' is not a key"));
  EXPECT_THAT(error_in("supports.lights = ['square']"), HasSubstr("square"));
  EXPECT_THAT(error_in("conventions.scale = 3,14"), HasSubstr("line 1"));
  EXPECT_THAT(error_in("conventions.scale = 0"), HasSubstr("above 0"));
  EXPECT_THAT(error_in("limits.test.check = inf"), HasSubstr("finite"));
  EXPECT_THAT(error_in("limits.test.'NaN or infinite pixels' = 9"), HasSubstr("no limit excuses"));
  EXPECT_THAT(error_in("supports.max_lights = 0.5"), HasSubstr("whole number"));
  EXPECT_THAT(error_in("format = 2"), HasSubstr("newer"));
  EXPECT_EQ(error_in("\xEF\xBB\xBF[conventions]\r\n\r\nscale = 2\r\n"), "");
}

}  // namespace
}  // namespace lux
