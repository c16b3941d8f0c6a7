#include <cmath>
#include <map>

#include "prognosa/report/data_formats.h"
#include "prognosa/simulation/simulation.h"
#include "support/support.h"

namespace prognosa {
namespace {

/// From records, through a boosted model, to the odds ratios.
class Chain : public InFolder {
 protected:
  static Results simulate(std::size_t patients) {
    Results cohort = simulate_decline(patients, 1);
    for (const Table& table : cohort.tables) write("c/" + table.name + ".csv", to_csv_text(table));
    return cohort;
  }
};

TEST_F(Chain, RecoversThePlantedClustersAndOddsRatios) {
  const Results cohort = simulate(4000);
  run("fit boosted c --terms 'albumin + ldh + haemoglobin + history(emergency)' --at visits --horizons 180 --rounds 40 "
      "-o m.model");
  const Results results =
      run("trajectories c --model m.model --outcomes hospice,inpatient_death,icu_30d,chemo_14d "
          "--adjust 'age + insurance + ecog' --impute ecog --imputations 5");
  EXPECT_THAT(said, HasSubstr("out of fold"));
  std::map<std::string, std::string> planted;
  const Table& kinds = cohort.at("planted");
  for (std::size_t row = 0; row < kinds.rows(); ++row)
    planted[kinds.columns[0].text_at(row)] = kinds.columns[1].text_at(row);
  const Table& found = results.at("patients");
  const auto agrees = [&](Row row) {
    return planted.at(found.at("patient_id").text_at(row)) == found.at("cluster").text_at(row);
  };
  EXPECT_GT(static_cast<double>(rows_where(found.rows(), agrees).size()), 0.93 * static_cast<double>(found.rows()));
  for (std::size_t k = 0; k < 4; ++k) {
    const double se =
        std::log(numbers(results, "outcomes", "upper")[k] / numbers(results, "outcomes", "lower")[k]) / 3.92;
    EXPECT_NEAR(std::log(numbers(results, "outcomes", "odds_ratio")[k]),
                std::log(numbers(cohort, "truth", "odds_ratio")[k]), 3 * se);
  }
  EXPECT_GT(numbers(results, "outcomes", "lower")[0], 1);
}

TEST_F(Chain, AModelThatRemembersItsPatientsIsRefittedOrRefused) {
  const Results cohort = simulate(1200);
  run("fit boosted c --terms 'first(sodium) + first(ldh) + age' --at visits --horizons 180 --rounds 60 --leaves 63 "
      "--leaf-size 1 "
      "--leaf-ridge 0 --patience 0 -o m.model");
  // These terms say next to nothing, so only memory could raise the risks of those who died above the usual tenth.
  const Results results = run("trajectories c --model m.model --clusters 1");
  EXPECT_LT(numbers(results, "clusters", "mean_value")[0], 0.2);
  EXPECT_GT(numbers(run("evaluate m.model c --horizons 180 --metrics auc --bootstrap 0"), "metrics", "estimate")[0],
            0.9);

  const Table& patients = cohort.at("patients");
  write("died/patients.csv", to_csv_text(take(patients, rows_where(patients.rows(), [&](Row row) {
                                                return patients.at("event").numbers[row] == 1;
                                              }))));
  const Table& records = cohort.at("measurements");
  const auto died = [&](Row row) {
    return patients.at("event").numbers[static_cast<std::size_t>(records.columns[0].numbers[row]) - 1] == 1;
  };
  write("died/measurements.csv", to_csv_text(take(records, rows_where(records.rows(), died))));
  EXPECT_THAT(refusal("trajectories died --model m.model"), HasSubstr("remembers their deaths"));

  run("simulate decline others --patients 600 --seed 2");
  run("trajectories others --model m.model --clusters 1");
  EXPECT_THAT(said, Not(HasSubstr("fitted on these")));
}

TEST_F(Chain, CareIsJudgedAtDeathWhateverTheAlignment) {
  simulate(600);
  const auto cases = [&](const std::string& options) {
    const std::string command =
        "trajectories c --measure albumin --min-visits 1 --window 10y --clusters 1 --outcomes icu_30d,hospice ";
    return numbers(run(command + options), "rates", "cases");
  };
  EXPECT_EQ(cases("--align last --status died"), cases(""));
}

TEST_F(Chain, RefitsKeepTheWeightsAndSavedTrajectoriesTheirModel) {
  Table patients = simulate(900).at("patients");
  Column weights = number_column("w", patients.at("event").numbers);
  for (double& weight : weights.numbers) weight = weight == 1 ? 1 : 10;
  patients.columns.push_back(weights);
  write("c/patients.csv", to_csv_text(patients));
  const auto mean_risk = [&](const std::string& options) {
    run("fit boosted c --terms albumin --at visits --horizons 180 --rounds 5 -o m.model " + options);
    return numbers(run("trajectories c --model m.model --clusters 1 -o t.json"), "clusters", "mean_value")[0];
  };
  EXPECT_LT(mean_risk("--weight-column w"), 0.5 * mean_risk(""));
  run("fit logistic c --terms albumin --at visits --horizons 180 -o other.model");
  EXPECT_THAT(refusal("trajectories c --model other.model --using t.json"), HasSubstr("another model's risks"));
}

TEST_F(Chain, CareAmongTheModelsTermsIsWarnedOf) {
  simulate(600);
  run("fit logistic c --terms 'albumin + count(hospice)' --at visits --horizons 180 --penalty ridge --lambda 0.01 -o "
      "m.model");
  run("trajectories c --model m.model --outcomes hospice,icu_30d");
  EXPECT_THAT(said, HasSubstr("what hospice is made from"));
}

}  // namespace
}  // namespace prognosa
