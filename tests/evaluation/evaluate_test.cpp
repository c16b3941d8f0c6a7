#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Evaluate : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run("fit cox pbcseq --terms 'age + log(bili) + albumin' -o static.model");
  }
};

TEST_F(Evaluate, MetricsMatchR) {
  const std::string command = "evaluate static.model pbcseq --horizons 4y --bootstrap 0 --metrics ";
  expect_reference(run(command + "auc,brier,ipa,c_harrell,c_uno,oe_ratio,calibration_slope,ici").at("metrics"),
                   "metrics");
  expect_reference(run(command + "brier --censoring 'age + sex'").at("metrics"), "metrics_cox_censoring");
}

TEST_F(Evaluate, CalibrationIsCrowsonsPoissonModel) {
  const Results results = run("evaluate static.model pbcseq --horizons 10y --bootstrap 0");
  expect_reference(results.at("calibration"), "calibration");
  expect_reference(results.at("calibration_tests"), "calibration_test");
}

TEST_F(Evaluate, PooledVisitsHaveClusteredIntervals) {
  std::string visits = "patient_id,time,x\n";
  std::string risks = "patient_id,at,horizon,risk\n";
  for (int patient = 1; patient <= 312; ++patient) {
    for (int year = 0; year <= 6; ++year) {
      visits += fmt::format("{},{},1\n", patient, year * 365.25);
      risks += fmt::format("{},{},730.5,0.1\n", patient, year * 365.25);
    }
  }
  write("pbcseq/measurements.csv", visits);
  write("same.csv", risks);
  expect_reference(run("evaluate same.csv pbcseq --horizons 2y --at visits --bootstrap 0").at("calibration"),
                   "clustered_survival");
}

TEST_F(Evaluate, AModelAndItsPredictionsDoNotDiffer) {
  run("predict static.model pbcseq --horizons 2y --at 0,1y --out theirs");
  const Results results = run(
      "evaluate static.model theirs/predictions.csv pbcseq --horizons 2y --bootstrap 50 --by sex --metrics auc,ipa");
  EXPECT_EQ(results.at("differences").rows(), 2 * 3 * 2);
  for (const char* column : {"estimate", "lower", "upper"}) {
    EXPECT_THAT(numbers(results, "differences", column), testing::Each(testing::AnyOf(0, testing::IsNan())));
  }
  EXPECT_EQ(numbers(results, "differences", "p")[0], 1);
}

TEST_F(Evaluate, ClassificationByHand) {
  // B is censored at day 2 with 3 others left, so each later patient weighs 4/3.
  write("p.csv", "patient_id,time,event\nA,1,1\nB,2,0\nC,3,1\nD,9,0\nE,9,1\n");
  write("r.csv", "patient_id,horizon,risk\nA,5,0.5\nB,5,0.9\nC,5,0.1\nD,5,0.2\nE,5,0.1\n");
  const Results results = run("evaluate r.csv p.csv --horizons 5 --thresholds 0.2 --bootstrap 0");
  for (const auto& [column, value] :
       {std::pair("sensitivity", 3.0 / 7), std::pair("specificity", 0.5), std::pair("ppv", 3.0 / 7),
        std::pair("npv", 0.5), std::pair("net_benefit", (1 - 4.0 / 3 / 4) / 5)}) {
    expect_close(numbers(results, "classification", column)[0], value);
  }
}

TEST_F(Evaluate, LabelsResultsOnTrainingPatients) {
  run("fit cox pbcseq --terms age --where trt=placebo -o placebo.model");
  const auto validation = [&](const std::string& data) {
    return texts(run("evaluate placebo.model " + data + " --horizons 4y --metrics auc --bootstrap 0"), "metrics",
                 "validation")[0];
  };
  EXPECT_EQ(validation("pbcseq --where trt=penicillamine"), "held out");
  EXPECT_EQ(validation("pbcseq"), "partly apparent");
  EXPECT_EQ(validation("pbcseq --where trt=placebo"), "apparent");
  EXPECT_THAT(said, HasSubstr("flatter"));
  write_changed_example("other", [](Table& patients) { patients.find("time")->numbers[0] += 1; });
  EXPECT_EQ(validation("other"), "other cohort");
}

TEST_F(Evaluate, AHorizonPastFollowUpHarmsNoOther) {
  const std::string command = "evaluate static.model pbcseq --metrics auc --bootstrap 0 --horizons 4y";
  expect_close(numbers(run(command + ",30y"), "metrics", "estimate"),
               std::vector{numbers(run(command), "metrics", "estimate")[0], missing});
}

TEST_F(Evaluate, RefusesRisksThatCannotBeRight) {
  const auto message = [&](const std::string& rows) {
    write("r.csv", "patient_id,at,horizon,risk\n" + rows);
    return refusal("evaluate r.csv pbcseq --horizons 30");
  };
  EXPECT_THAT(message("1,0,30,12\n"), HasSubstr("r.csv, row 2, column risk"));
  EXPECT_THAT(message("1,0,30,0.1\n1,0,30,0.2\n"), HasSubstr("patient 1 has two"));
  EXPECT_THAT(message("1,0,90,0.1\n"), HasSubstr("Its horizons are 90d"));
  write_changed_example("months", [](Table& patients) {
    for (double& age : patients.find("age")->numbers) age *= 12;
  });
  EXPECT_THAT(refusal("evaluate static.model months --horizons 30"), HasSubstr("most values of age are far above"));
}

}  // namespace
}  // namespace prognosa
