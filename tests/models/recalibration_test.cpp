#include "support/support.h"

namespace prognosa {
namespace {

using Recalibration = InFolder;

TEST_F(Recalibration, OfOddsMatchesGlm) {
  write(
      "m.toml",
      "kind = 'logistic'\nterms = 'log(bili)'\nhorizons = ['6y']\nintercept = [-3]\n[coefficients]\n'log(bili)' = 2\n");
  expect_reference(run("recalibrate m.toml pbcseq --bootstrap 0").at("corrections"), "recalibrated_intercept");
  expect_reference(run("recalibrate m.toml pbcseq --bootstrap 0 --slope -o new.model").at("corrections"),
                   "recalibrated_slope");
  run("fit logistic pbcseq --terms 'log(bili)' --horizons 6y -o refit.model");
  expect_close(numbers(run("predict new.model pbcseq"), "predictions", "risk"),
               numbers(run("predict refit.model pbcseq"), "predictions", "risk"), 1e-6);
}

TEST_F(Recalibration, OfCurvesMatchesAPoissonModelAndKeepsThemCurves) {
  run("fit cox pbcseq --terms 'age + log(bili)' --where sex=female -o m.model");
  expect_reference(
      run("recalibrate m.model pbcseq --horizons 2y,6y --slope --bootstrap 0 -o new.model").at("corrections"),
      "recalibrated_hazards");
  const Results again = run("recalibrate new.model pbcseq --horizons 2y,6y --bootstrap 0");
  expect_close(numbers(again, "corrections", "intercept"), std::vector{0.0, 0.0}, 1e-6);
  const Results results = run("predict new.model pbcseq --horizons 1y,3y,7y --restricted-mean 5y");
  const std::vector<double>& risks = numbers(results, "predictions", "risk");
  EXPECT_TRUE(0 < risks[0] && risks[0] < risks[1] && is_missing(risks[2]));
  EXPECT_GT(numbers(results, "restricted_means", "days")[1], 1000);
}

TEST_F(Recalibration, LeavesOutValuesInAnotherUnit) {
  write("m.toml", "kind = 'points'\nterms = 'age'\n[coefficients]\nage = 1\n[ranges]\nage = [20, 80]\n");
  const auto change_ages = [](const std::string& folder, double factor) {
    write_changed_example(folder, [&](Table& patients) {
      for (double& age : std::span(patients.find("age")->numbers).first(60)) age *= factor;
    });
  };
  change_ages("months", 12);
  change_ages("absent", missing);
  const Results expected = run("recalibrate m.toml absent --horizons 5y --bootstrap 0");
  expect_close(numbers(run("recalibrate m.toml months --horizons 5y --bootstrap 0"), "corrections", "slope"),
               numbers(expected, "corrections", "slope"));
  EXPECT_THAT(said, HasSubstr("check its unit"));
  run("evaluate m.toml months --horizons 5y --bootstrap 0");
  EXPECT_THAT(said, HasSubstr("in 60 of the snapshots"));
}

TEST_F(Recalibration, GivesAScoreRisksThatHoldOnNewPatients) {
  run("simulate labs c --patients 1600 --labs 3");
  const Results fit = run("recalibrate sap c --where split=train --horizons 1m,6m --bootstrap 0 -o local.model");
  EXPECT_LT(numbers(fit, "metrics", "estimate")[0], 0.5);  // taken for risks, the scores are far too high
  const Results test = run(
      "evaluate local.model c --where split=test --horizons 1m,6m --metrics oe_ratio,calibration_slope --bootstrap 0");
  EXPECT_THAT(numbers(test, "metrics", "estimate"), testing::Each(testing::DoubleNear(1, 0.2)));
  EXPECT_THAT(texts(test, "metrics", "validation"), testing::Each("held out"));
}

}  // namespace
}  // namespace prognosa
