#include "prognosa/io/file_reader.h"
#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Refitting = InFolder;

TEST_F(Refitting, PooledOutOfFoldRisksMatchR) {
  write_late_example();
  const Results results =
      run("compare late --models cox --terms 'age + log(bili) + albumin' --fold-column fold --horizons 4y --metrics "
          "auc,brier,ipa --bootstrap 0");
  expect_reference(results.at("metrics"), "cross_validated");
  EXPECT_THAT(texts(results, "metrics", "validation"), testing::Each("cross-validated"));
}

TEST_F(Refitting, ResultsDoNotDependOnThreads) {
  const auto text = [&](const char* threads) {
    return to_json_text(run(std::string("compare pbcseq --models cox,royston-parmar,landmark --terms 'age + chol' "
                                        "--missing impute --imputations 2 --knots 1 "
                                        "--penalty ridge --penalty-folds 3 --at 0,2y --folds 3 --repeats 2 --optimism "
                                        "3 --horizons 3y --bootstrap 3 --by sex --threads ") +
                            threads)
                            .tables);
  };
  EXPECT_TRUE(text("1") == text("2"));
}

TEST_F(Refitting, OnNoiseTheCorrectionsReturnToChanceAndIntervalsCoverIt) {
  constexpr int cohorts = 120;
  std::array<double, 3> means{};  // apparent, cross-validated, corrected
  double covered = 0;
  for (int seed = 1; seed <= cohorts; ++seed) {
    run(fmt::format("simulate flat c --patients 200 --covariates 6 --seed {}", seed));
    Random random(seed, Stream::split, 0);
    Table patients = FileReader().read_table("c/patients.csv", {}).table;
    for (Column& column : std::span(patients.columns).subspan(3)) random.shuffle(column.numbers);
    write("noise.csv", to_csv_text(patients));
    const Results results =
        run(fmt::format("compare noise.csv --models cox --terms . --folds 5 --optimism 40 --bootstrap 99 --horizons 2y "
                        "--metrics auc --seed {}",
                        seed));
    means[0] += numbers(results, "metrics", "apparent")[0] / cohorts;
    means[1] += numbers(results, "metrics", "estimate")[0] / cohorts;
    means[2] += numbers(results, "optimism", "corrected")[0] / cohorts;
    covered += numbers(results, "metrics", "lower")[0] <= 0.5 && 0.5 <= numbers(results, "metrics", "upper")[0] ? 1 : 0;
  }

  EXPECT_GT(means[0], 0.56);
  // A fold that holds the extreme deaths leaves its model the opposite slope, so pooled risks fall a little below
  // chance.
  EXPECT_THAT(means[1], testing::AllOf(testing::Gt(0.46), testing::Lt(0.505)));
  EXPECT_NEAR(means[2], 0.5, 0.035);
  EXPECT_GT(covered / cohorts, 0.9);
}

TEST_F(Refitting, ConflictingDesignsAreRefused) {
  const std::string compare = "compare pbcseq --terms age --horizons 1y ";
  EXPECT_THAT(refusal(compare + "--folds 5 --test sex=male"), HasSubstr("--test and --folds"));
  EXPECT_THAT(refusal(compare + "--models cox --strata sex --fold-column sex"), HasSubstr("no risk for any"));
  EXPECT_THAT(refusal(compare + "--repeats 5"), HasSubstr("needs --folds"));
  EXPECT_THAT(refusal(compare + "--fold-column sex --where sex=male"), HasSubstr("one value"));
}

}  // namespace
}  // namespace prognosa
