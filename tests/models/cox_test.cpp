#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

using Cox = InFolder;

TEST_F(Cox, MatchesRUnderHeavyTies) {
  write_changed_example("yearly", [](Table& patients) {
    for (double& time : patients.find("time")->numbers) time = std::ceil(time / 365.25);
  });
  for (const std::string ties : {"efron", "breslow"}) {
    const Results fit = run("fit cox yearly --terms 'age + sex * log(bili) + factor(edema)' -o m.model --ties " + ties);
    EXPECT_THAT(texts(fit, "coefficients", "term"), ElementsAre("age", "sex=male", "log(bili)", "factor(edema)=0.5",
                                                                "factor(edema)=1", "sex=male:log(bili)"));
    expect_reference(fit.at("coefficients"), "cox_" + ties);
    expect_reference(fit.at("summary"), "cox_" + ties + "_summary");
    expect_reference(fit.at("tests"), "cox_" + ties + "_tests");
    expect_reference(run("predict m.model yearly --horizons 2,5").at("predictions"), "cox_" + ties + "_risks");
  }
}

TEST_F(Cox, MatchesRWithStrataAndASpline) {
  const Results fit = run("fit cox pbcseq --terms 'rcs(age, 4) + albumin' --strata sex");
  expect_reference(fit.at("coefficients"), "cox_strata");
  expect_reference(fit.at("tests"), "cox_strata_tests");
}

TEST_F(Cox, AStaticModelConditionsOnSurvivalSoFar) {
  expect_reference(run("fit cox pbcseq --terms 'age + log(bili) + albumin' -o m.model").at("summary"), "cox_r2");
  const Results risks = run("predict m.model pbcseq --horizons 1y --at 2y");
  expect_reference(risks.at("predictions"), "cox_later_risks", 1);
  EXPECT_THAT(texts(risks, "predictions", "note").front(), HasSubstr("had died"));
}

TEST_F(Cox, PooledSnapshotsHaveClusteredErrors) {
  expect_reference(run("fit cox pbcseq --terms 'age + log(bili)' --at 0:6y:1y").at("coefficients"), "cox_pooled");
}

TEST_F(Cox, NoResultDependsOnScaleOffsetOrAUselessColumn) {
  const Results plain = run("fit cox pbcseq --terms 'age + albumin'");
  const Results odd =
      run("fit cox pbcseq --terms 'I(age * 1e9 + 1e13) + I(age * 0 + 0.1) + I(albumin / 1e9) + I(age - albumin)'");
  expect_close(numbers(odd, "summary", "aic"), numbers(plain, "summary", "aic"));
  const std::vector<double>& p = numbers(plain, "coefficients", "p");
  expect_close(numbers(odd, "coefficients", "p"), std::vector{p[0], missing, p[1], missing});
  expect_close(numbers(odd, "tests", "statistic"), numbers(plain, "tests", "statistic"), 1e-6);
}

TEST_F(Cox, ALevelWithoutDeathsHasNoEstimateAndGivesNoRisk) {
  write_changed_example("c", [](Table& patients) {
    Column& trt = *patients.find("trt");
    trt.levels.emplace_back("a first level");
    trt.codes[1] = trt.codes[4] = 2;  // both are censored
  });
  const Results fit = run("fit cox c --terms 'age + trt' -o m.model");
  EXPECT_THAT(texts(fit, "coefficients", "term"), ElementsAre("age", "trt=placebo", "trt=a first level"));
  EXPECT_THAT(numbers(fit, "coefficients", "se"), ElementsAre(testing::Gt(0), testing::Gt(0), testing::IsNan()));
  EXPECT_THAT(texts(run("predict m.model c --horizons 1y"), "predictions", "note")[1],
              HasSubstr("no training patient died"));
}

TEST_F(Cox, WithNoTermsEverybodyHasTheSameRisk) {
  write("p.csv", "time,event\n1,1\n2,0\n3,1\n4,0\n");
  run("fit cox p.csv --terms 1 -o m.model");
  expect_close(numbers(run("predict m.model p.csv --horizons 3"), "predictions", "risk"),
               std::vector(4, 1 - std::exp(-0.75)));
}

TEST_F(Cox, RefusesWhatCannotBeFitted) {
  write_changed_example("leak", [](Table& patients) {
    patients.columns.push_back(number_column("billed", patients.at("time").numbers));
    patients = take(patients, all_rows(12));  // too few for it to be refused as the outcome
  });
  EXPECT_THAT(refusal("fit cox leak/patients.csv --terms 'age + billed'"), HasSubstr("'billed' is infinite"));
  EXPECT_THAT(refusal("fit cox pbcseq --terms 'varying(bili)'"), HasSubstr("fit landmark"));
  EXPECT_THAT(refusal("fit cox pbcseq --terms 'factor(age)'"), HasSubstr("coefficients, and only 140 patients died"));
  EXPECT_THAT(refusal("fit cox pbcseq --terms age --death-value 7"), HasSubstr("column event"));
  EXPECT_THAT(refusal("fit cox pbcseq --terms age --periods none"), HasSubstr("cox has no option 'periods'"));
}

}  // namespace
}  // namespace prognosa
