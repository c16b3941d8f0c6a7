#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

using RoystonParmar = InFolder;

// flexsurv's optimiser stops about 1e-4 short, and its intervals are simulated.
constexpr double optimiser_error = 2e-4;
constexpr double simulation_error = 3e-3;

TEST_F(RoystonParmar, MatchesFlexsurvOnEachScale) {
  for (const std::string scale : {"hazard", "odds", "normal"}) {
    const Results fit =
        run("fit royston-parmar pbcseq --terms 'edema + log(bili)' --knots 2 -o m.model --scale " + scale);
    expect_reference(fit.at("summary"), "spline_" + scale + "_summary");
    expect_reference(fit.at("coefficients"), "spline_" + scale, 0, optimiser_error);
    expect_reference(fit.at("spline"), "spline_" + scale + "_gamma", 0, optimiser_error);
    expect_reference(run("predict m.model pbcseq --horizons 1y,5y").at("predictions"), "spline_" + scale + "_risks", 0,
                     simulation_error);
  }
  const Results times = run("predict m.model pbcseq --quantiles 0.25 --restricted-mean 5y");
  expect_reference(times.at("quantiles"), "spline_quantiles", 0, optimiser_error);
  expect_reference(times.at("restricted_means"), "spline_means", 0, optimiser_error);
}

TEST_F(RoystonParmar, MatchesFlexsurvWithLateEntryWeightsAndAVaryingEffect) {
  write_late_example();
  const Results fit =
      run("fit royston-parmar late --terms 'varying(log(bili))' --scale odds --knot-times 3y --entry-column entry "
          "--weight-column count");
  EXPECT_THAT(texts(fit, "coefficients", "term"), ElementsAre("log(bili)", "log(bili):log(time)"));
  expect_reference(fit.at("summary"), "spline_late_summary");
  expect_reference(fit.at("coefficients"), "spline_late", 0, optimiser_error);
}

TEST_F(RoystonParmar, TheSearchFindsTheTrueScaleAndEffects) {
  const Results truth = run("simulate hospice c --patients 5000");
  const Results fit = run("fit royston-parmar c --terms 'age + pps' --criterion bic");
  EXPECT_EQ(fit.at("candidates").rows(), 18);
  EXPECT_THAT(texts(fit, "summary", "scale"), ElementsAre("normal"));
  EXPECT_EQ(numbers(fit, "summary", "bic")[0], std::ranges::min(numbers(fit, "candidates", "bic")));
  for (std::size_t j = 0; j < 5; ++j) {
    EXPECT_NEAR(numbers(fit, "coefficients", "estimate")[j], numbers(truth, "truth", "probit")[j],
                3 * numbers(fit, "coefficients", "se")[j]);
  }
}

TEST_F(RoystonParmar, PooledSnapshotsHaveClusteredErrors) {
  expect_reference(
      run("fit royston-parmar pbcseq --terms 'age + log(bili)' --scale odds --knots 0 --at 0:6y:1y").at("coefficients"),
      "spline_pooled");
}

TEST_F(RoystonParmar, AlwaysFitsOrRefusesAndNeverGivesACurveThatRises) {
  std::size_t fitted = 0;
  for_random_cases(150, [&](Random& random) {
    std::string patients = "time,event,x\n";
    const double gap = uniform(random, 0, 6);
    for (std::size_t rows = 12 + random.below(60); rows > 0; --rows) {
      const double time = std::ceil(std::exp(uniform(random, 0, 2) + (random.below(2) == 0 ? gap : 0)));
      patients += fmt::format("{},{},{}\n", time, random.below(5) > 0 ? 1 : 0, uniform(random, -1, 1));
    }
    write("p.csv", patients);
    const std::string message = refusal(fmt::format("fit royston-parmar p.csv --terms {} --knots {} -o m.model",
                                                    random.below(2) == 0 ? "x" : "varying(x)", random.below(6)));
    if (message != "(not refused)") {
      EXPECT_THAT(message, HasSubstr("knots"));
      return;
    }
    ++fitted;
    const std::vector<double> risks =
        numbers(run("predict m.model p.csv --horizons 0.1,1,2,4,8,16,50,150,500,5000 --at 0,3"), "predictions", "risk");
    for (std::size_t row = 0; row < risks.size(); row += 10)
      EXPECT_TRUE(std::ranges::is_sorted(std::span(risks).subspan(row, 10)));
  });
  EXPECT_GT(fitted, 50);
}

TEST_F(RoystonParmar, SaysWhenItExtrapolatesAndRefusesBadKnots) {
  run("fit royston-parmar pbcseq --terms age -o m.model");
  EXPECT_THAT(texts(run("predict m.model pbcseq --where patient_id=2 --horizons 5y,30y"), "predictions", "note"),
              ElementsAre("", HasSubstr("extrapolated")));
  EXPECT_THAT(refusal("fit royston-parmar pbcseq --terms age --knot-times 10"),
              HasSubstr("between the first death and the last"));
}

TEST_F(RoystonParmar, TheBootstrapIntervalOfR2HoldsItsEstimate) {
  const Results fit =
      run("fit royston-parmar pbcseq --terms 'age + log(bili)' --scale odds --knots 1 --r2-bootstrap 200");
  const double r2 = numbers(fit, "summary", "r2_d")[0];
  EXPECT_THAT(numbers(fit, "summary", "r2_d_lower")[0], testing::AllOf(testing::Lt(r2 - 0.03), testing::Gt(r2 - 0.15)));
  EXPECT_THAT(numbers(fit, "summary", "r2_d_upper")[0], testing::AllOf(testing::Gt(r2 + 0.03), testing::Lt(r2 + 0.15)));
}

}  // namespace
}  // namespace prognosa
