#include <cmath>
#include <map>
#include <numeric>

#include "support/support.h"

namespace prognosa {
namespace {

class Explain : public InFolder {
 protected:
  Results explain(const std::string& fitting, const std::string& options = "") {
    run(fmt::format("fit {} pbcseq -o m", fitting));
    return run("explain m pbcseq --horizons 3y --bootstrap 0 " + options);
  }

  /// A patient's prediction on its scale, less the sum of the contributions, is the same for everybody.
  static void expect_they_add_up(const Results& results) {
    const Table& table = results.at("contributions");
    std::map<std::string, double> rest;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const double risk = table.at("risk").numbers[row];
      const double whole =
          std::log(table.at("scale").text_at(row) == "log odds" ? risk / (1 - risk) : -std::log1p(-risk));
      rest.try_emplace(table.at("patient_id").text_at(row), whole).first->second -=
          table.at("contribution").numbers[row];
    }
    EXPECT_GT(rest.size(), 250);
    for (const auto& [patient, value] : rest) expect_close(value, rest.begin()->second, 1e-7);
  }
};

TEST_F(Explain, ALinearTermGivesItsCoefficientTimesTheDistanceFromTheMean) {
  const double slope = numbers(run("fit cox pbcseq --terms 'age + sex'"), "coefficients", "estimate").front();
  const std::vector<double> ages = numbers(run("snapshots pbcseq --terms age"), "snapshots", "age");
  const Results results = explain("cox --terms 'age + sex'");
  const Table& table = results.at("contributions");
  std::vector<double> expected;
  for (const double age : ages) expected.push_back(slope * (age - std::reduce(ages.begin(), ages.end()) / 312));
  expect_close(take(table.at("contribution").numbers,
                    rows_where(table.rows(), [&](Row row) { return table.at("term").text_at(row) == "age"; })),
               expected);
  EXPECT_THAT(said, HasSubstr("fitted on these patients"));
}

TEST_F(Explain, LinearModelsAndTreesAreExact) {
  for (const char* fitting : {"cox --terms 'rcs(age, 3) * sex + chol' --missing indicator",
                              "royston-parmar --terms 'age + varying(albumin)' --scale odds --knots 0",
                              "logistic --terms 'age + log(bili)' --horizons 3y",
                              "landmark --terms 'age + varying(albumin)' --at 0:3y:1y --periods 1y",
                              "boosted --terms 'age + sex + bili + chol' --horizons 3y --at 0,1y",
                              "panel --size 2 --terms 'bili + albumin + ast' --horizons 3y"}) {
    SCOPED_TRACE(fitting);
    const Results results = explain(fitting);
    expect_they_add_up(results);
    EXPECT_THAT(numbers(results, "contributions", "se"), testing::Each(0));
  }
  expect_they_add_up(explain("landmark --terms 'age + varying(albumin)' --at 0:3y:1y --periods 1y", "--at 1y"));
}

TEST_F(Explain, OtherModelsAreSampledAndStillAddUp) {
  for (const char* fitting : {"deepsurv --terms 'age + log(bili) + sex'",
                              "ensemble --terms 'age + log(bili) + sex' --horizons 3y --stack cox,boosted"}) {
    const Results results = explain(fitting);
    expect_they_add_up(results);
    EXPECT_THAT(numbers(results, "contributions", "se"), testing::Contains(testing::Gt(0)));
  }
  // Stacked alone, a logistic model is sampled, and must give what it gives exactly.
  const std::vector<double> sampled =
      numbers(explain("ensemble --terms 'age + bili' --horizons 3y --stack logistic"), "contributions", "contribution");
  expect_close(sampled,
               numbers(explain("logistic --terms 'age + bili' --horizons 3y"), "contributions", "contribution"), 1e-6);
}

TEST_F(Explain, ImportanceTellsSignalFromNoise) {
  run("fit cox pbcseq --terms 'trt + log(bili)' --where sex=female -o m");
  const Results results = run("explain m pbcseq --horizons 5y");
  EXPECT_THAT(texts(results, "permutation_importance", "term"), ElementsAre("bili", "trt"));
  EXPECT_THAT(numbers(results, "permutation_importance", "lower"), ElementsAre(testing::Gt(0.2), testing::Lt(0.001)));
}

TEST_F(Explain, AnEffectCurveIsTheMeanRiskIfEverybodyHadTheValue) {
  const Results results = explain("cox --terms 'age + sex'");
  const Table& curves = results.at("effect_curves");
  for (std::size_t row = 0; row < curves.rows(); row += 5) {
    const std::string change = fmt::format("{}={}{}", curves.at("term").text_at(row), curves.at("value").text_at(row),
                                           curves.at("level").text_at(row));
    const Results changed = run("predict m pbcseq --horizons 3y --what-if " + change);
    double mean = 0;
    for (std::size_t i = 0; i < 312; ++i)
      mean += (numbers(changed, "predictions", "risk")[i] + numbers(changed, "what_if", "difference")[i]) / 312;
    expect_close(curves.at("estimate").numbers[row], mean);
  }
}

TEST_F(Explain, OnePatientIsEnoughOnlyForALinearModel) {
  write("one.csv", "age\n60\n");
  run("fit cox pbcseq --terms age -o m");
  EXPECT_EQ(run("explain m one.csv --horizons 3y").at("contributions").rows(), 1);
  run("fit boosted pbcseq --terms age --horizons 5y -o m");
  EXPECT_THAT(refusal("explain m one.csv"), HasSubstr("needs 20"));
}

}  // namespace
}  // namespace prognosa
