#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

class CoxOptions : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write_late_example();
  }
};

TEST_F(CoxOptions, LateEntryAndWeightsMatchR) {
  const std::string options = " late --terms 'age + log(bili)' --entry-column entry";
  const Results counted = run("fit cox" + options + " --weight-column count -o m.model");
  expect_reference(counted.at("coefficients"), "cox_late_counts");
  expect_reference(counted.at("summary"), "cox_late_counts_summary");
  expect_reference(counted.at("tests"), "cox_late_counts_tests");
  expect_reference(run("predict m.model late --horizons 5y").at("predictions"), "cox_late_counts_risks");
  expect_reference(run("fit cox" + options + " --weight-column share").at("coefficients"), "cox_late_shares");
  expect_reference(run("fit landmark" + options + " --at 0:6y:1y --periods none").at("coefficients"), "landmark_late");
}

TEST_F(CoxOptions, ImpossibleEntriesAndWeightsAreRefused) {
  write("p.csv", "time,event,entry,w\n5,1,6,1\n7,1,0,-1\n");
  EXPECT_THAT(refusal("fit cox p.csv --terms 1 --entry-column entry"),
              HasSubstr("row 2, column entry: patient 1 enters after"));
  EXPECT_THAT(refusal("fit cox p.csv --terms 1 --weight-column w"), HasSubstr("row 3, column w"));
}

TEST_F(CoxOptions, ThereIsNoRiskForTimeBeforeAnybodyWasObserved) {
  write("p.csv", "time,event,entry\n200,1,180\n260,1,180\n300,0,185\n420,1,190\n500,1,200\n");
  for (const std::string family : {"cox", "royston-parmar --knots 0"}) {
    run("fit " + family + " p.csv --terms 1 --entry-column entry -o m.model");
    const Results results = run("predict m.model p.csv --at 0,180 --horizons 100");
    EXPECT_THAT(texts(results, "predictions", "note")[0], HasSubstr("before day 180"));
    EXPECT_TRUE(is_missing(numbers(results, "predictions", "risk")[0]));
    EXPECT_GT(numbers(results, "predictions", "risk")[1], 0.1);
  }
}

TEST_F(CoxOptions, ATinyStratumLeavesNoMeansInTheFile) {
  write_changed_example("rare", [](Table& patients) {
    Column& site =
        patients.columns.emplace_back(text_column("site", std::vector<std::int32_t>(patients.rows(), 1), {"a", "b"}));
    site.codes[0] = 0;
  });
  run("fit cox rare --terms 'age + albumin' --strata site -o m.model");
  EXPECT_THAT(read_file("m.model"), HasSubstr("\"span_means\":[[null,null]]"));
  const Results results = run("predict m.model rare --horizons 400");
  EXPECT_TRUE(is_missing(numbers(results, "predictions", "lower")[0]));
  EXPECT_GT(numbers(results, "predictions", "lower")[1], 0);
}

TEST_F(CoxOptions, FullerPredictionsMatchSurvfit) {
  expect_reference(run("fit cox pbcseq --terms 'age + log(bili) + albumin' -o m.model").at("schoenfeld"), "schoenfeld");
  // The model file holds the risk sets' means only by span, which moves a limit by a little.
  constexpr double span_error = 5e-3;
  const std::string predict = "predict m.model pbcseq --horizons 1y,5y,10y --interval ";
  expect_reference(run(predict + "log").at("predictions"), "cox_limits_log", 0, span_error);
  expect_reference(run(predict + "log-log").at("predictions"), "cox_limits_log_log", 0, span_error);
  const Results times = run("predict m.model pbcseq --quantiles 0.1,0.5 --restricted-mean 5y");
  expect_reference(times.at("quantiles"), "cox_quantiles");
  expect_reference(times.at("restricted_means"), "cox_means");
}

TEST_F(CoxOptions, TheProductLimitBaselineMatchesR) {
  write_changed_example("yearly", [](Table& patients) {
    for (double& time : patients.find("time")->numbers) time = std::ceil(time / 365.25);
  });
  run("fit cox yearly --terms 'age + log(bili)' --baseline kalbfleisch-prentice -o m.model");
  expect_reference(run("predict m.model yearly --horizons 2,5").at("predictions"), "cox_product_limit");
}

TEST_F(CoxOptions, PenaltiesMatchGlmnet) {
  const std::string fit =
      "fit cox late --terms 'age + sex + trt + log(bili) + albumin + edema' --weight-column count --lambda 0.05 "
      "--penalty ";
  for (const auto& [penalty, name] :
       {std::pair("ridge", "penalty_0"), std::pair("elastic-net", "penalty_0.5"), std::pair("lasso", "penalty_1")}) {
    // glmnet stops about 5e-4 short of the optimum, as its distance from coxph's ridge shows.
    expect_reference(run(fit + penalty).at("coefficients"), name, 0, 1e-3);
  }
  expect_reference(run(fit + "ridge").at("coefficients"), "penalty_exact");
}

TEST_F(CoxOptions, AVanishingPenaltyGivesThePlainLandmarkModel) {
  const std::string fit =
      "fit landmark late --terms 'age + varying(log(bili))' --at 0:6y:1y --periods 2y --entry-column entry";
  const Results plain = run(fit);
  for (const char* penalty : {" --penalty ridge --lambda 1e-12", " --penalty lasso --lambda 1e-12"}) {
    expect_close(numbers(run(fit + penalty), "effects", "estimate"), numbers(plain, "effects", "estimate"), 1e-5);
  }
}

TEST_F(CoxOptions, CrossValidationPicksAPenaltyForMoreColumnsThanDeaths) {
  run("simulate flat c --patients 250 --covariates 300");
  EXPECT_THAT(refusal("fit cox c --terms ."), HasSubstr("--penalty"));
  const Results fit = run("fit cox c --terms . --penalty lasso");
  const std::vector<double>& estimates = numbers(fit, "coefficients", "estimate");
  EXPECT_GT(estimates[0], 0.2);
  EXPECT_GT(std::ranges::count(estimates, 0.0), 270);
  const std::vector<double>& deviance = numbers(fit, "path", "deviance");
  EXPECT_EQ(numbers(fit, "summary", "lambda")[0],
            numbers(fit, "path", "lambda")[std::ranges::min_element(deviance) - deviance.begin()]);
}

}  // namespace
}  // namespace prognosa
