#include <boost/algorithm/string/replace.hpp>

#include <cmath>

#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Panels = InFolder;

TEST_F(Panels, TheSearchFindsThePlantedLabsAndItsRisksAreCalibrated) {
  run("simulate labs c --patients 1600 --labs 12");
  const Results fit = run("fit panel c --where split=train --horizons 1m,3m --by tumour --bootstrap 40 -o m.model");
  EXPECT_THAT(texts(fit, "summary", "terms"), ElementsAre("albumin+ldh+neutrophils"));
  const std::vector<double>& by_size = numbers(fit, "sizes", "auc");
  EXPECT_TRUE(by_size[0] < by_size[2] && by_size[2] < by_size[4]);
  EXPECT_THAT(texts(fit, "differences", "model"), testing::Each("cox"));
  EXPECT_LT(numbers(fit, "lab_means", "estimate")[0],
            numbers(fit, "lab_means", "estimate")[23] - 0.4);  // albumin falls
  const Results test =
      run("evaluate m.model c --where split=test --horizons 1m,3m --metrics oe_ratio,calibration_slope --bootstrap 0");
  EXPECT_THAT(numbers(test, "metrics", "estimate"), testing::Each(testing::DoubleNear(1, 0.2)));
}

TEST_F(Panels, DecedentsAloneGiveAScore) {
  run("simulate labs c --patients 200 --labs 5");
  run("simulate labs dead --patients 200 --labs 5 --decedents");
  for (const std::string data : {"dead", "c --before-death 1y"}) {
    run("fit panel " + data + " --horizons 3m --bootstrap 0 -o m.model");
    EXPECT_THAT(said, HasSubstr("decedents alone"));
    EXPECT_THAT(numbers(run("predict m.model c"), "predictions", "risk"), testing::Each(testing::IsNan()));
  }
  EXPECT_THAT(refusal("recalibrate m.model dead"), HasSubstr("--all-followed"));
  const Results folds = run("compare c --models panel --before-death 1y --horizons 3m --folds 2 --bootstrap 0");
  EXPECT_THAT(texts(folds, "metrics", "metric"), ElementsAre("auc", "c_harrell", "c_uno"));
  EXPECT_THAT(refusal("fit cox c --terms albumin --before-death 1y"), HasSubstr("before-death"));
}

TEST_F(Panels, ALabMeasuredOnlyInEasyVisitsLosesOnCommonVisits) {
  std::string patients = "patient_id,time,event\n";
  std::string records = "patient_id,time,good,rare\n";
  Random random(1, Stream::simulation, 0);
  for (int p = 0; p < 900; ++p) {
    const double time = uniform(random, 1, 60);
    const double rare = std::abs(time - 30) > 24 ? uniform(random, 0, 65) - time : missing;
    patients += fmt::format("{},{},1\n", p, time);
    records += fmt::format("{},0,{},{}\n", p, uniform(random, 0, 45) - time, rare);
  }
  write("c/patients.csv", patients);
  write("c/measurements.csv", records);
  const Results fit = run("fit panel c --terms 'good + rare' --size 1 --horizons 30 --bootstrap 0");
  EXPECT_THAT(texts(fit, "panels", "terms"), ElementsAre("rare", "good"));
  EXPECT_THAT(texts(fit, "summary", "terms"), ElementsAre("good"));
}

TEST_F(Panels, AnyNameIsOneLabAndAWildValueIsPointedOut) {
  run("simulate labs c --patients 200 --labs 5");
  std::string records = read_file("c/measurements.csv");
  boost::replace_all(records, "albumin", "lab04:lab05");
  boost::replace_all(records, "neutrophils", "Neut (%)");
  records += "1,0.5,lab05,1e9\n";
  write("c/measurements.csv", records);
  const Results fit = run("fit panel c --horizons 1m --select split=test --bootstrap 0 -o m.model");
  EXPECT_THAT(said, HasSubstr("most of the variance of lab05"));
  EXPECT_THAT(texts(fit, "coefficients", "term"), ElementsAre("(intercept)", "Neut (%)", "lab04:lab05", "ldh"));
  EXPECT_NEAR(numbers(fit, "coefficients", "estimate")[2], -1.7, 0.7);
  EXPECT_THAT(texts(fit, "differences", "model"), ElementsAre("cox"));
  EXPECT_GT(numbers(run("predict m.model c"), "predictions", "risk")[1], 0);
}

TEST_F(Panels, ResultsDoNotDependOnThreads) {
  run("simulate labs c --patients 150 --labs 12");
  const std::string fit = "fit panel c --horizons 1m,6m --bootstrap 40 --threads ";
  EXPECT_TRUE(to_json_text(run(fit + "1").tables) == to_json_text(run(fit + "2").tables));
}

TEST_F(Panels, ImpossibleSearchesAreRefused) {
  EXPECT_THAT(refusal("fit panel pbcseq --terms 'bili + albumin' --horizons 1y"), HasSubstr("--size is 3"));
  EXPECT_THAT(refusal("fit panel pbcseq --terms 'bili + sex' --size 1 --horizons 1y"), HasSubstr("'sex' is not"));
  EXPECT_THAT(refusal("fit panel pbcseq --horizons 50y"), HasSubstr("horizon 50y"));
}

TEST_F(Panels, TheYoudenCutoffIsTheBestThreshold) {
  write("p.csv", "patient_id,time,event\n1,5,1\n2,5,1\n3,5,1\n4,50,0\n5,50,0\n6,50,0\n7,50,0\n8,50,0\n");
  write("r.csv", "patient_id,score\n1,9\n2,7\n3,2\n4,8\n5,4\n6,3\n7,2\n8,1\n");
  const Results results = run("evaluate r.csv p.csv --horizons 10 --roc --bootstrap 0");
  for (const auto& [column, value] : {std::pair("cutoff", 7.0),
                                      {"sensitivity", 2.0 / 3},
                                      {"specificity", 0.8},
                                      {"ppv", 2.0 / 3},
                                      {"accuracy", 0.75},
                                      {"balanced_ppv", 10.0 / 13},
                                      {"balanced_npv", 12.0 / 17}}) {
    expect_close(numbers(results, "cutoffs", column)[0], value);
  }
  EXPECT_EQ(numbers(results, "roc", "sensitivity").back(), 1);
}

}  // namespace
}  // namespace prognosa
