#include <nlohmann/json.hpp>

#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

using MissingValues = InFolder;

TEST_F(MissingValues, AnIndicatorMatchesR) {
  const Results fit = run("fit cox pbcseq --terms 'age + bili + chol' --missing indicator -o m.model");
  EXPECT_THAT(texts(fit, "coefficients", "term"), ElementsAre("age", "bili", "chol", "missing(chol)=yes"));
  expect_reference(fit.at("coefficients"), "cox_indicator");
  write("new/patients.csv", "patient_id,age\nno chol,50\nno age,\n");
  write("new/measurements.csv", "patient_id,time,bili,chol\nno chol,0,1,\nno age,0,1,300\n");
  EXPECT_THAT(numbers(run("predict m.model new --horizons 5y"), "predictions", "risk"),
              ElementsAre(testing::Gt(0), testing::IsNan()));
}

TEST_F(MissingValues, PooledImputationsMatchMice) {
  const Results fit = run("fit cox pbcseq --terms 'age + bili + chol' --missing impute --imputations 500");
  for (std::size_t j = 0; j < 3; ++j) {
    const double se = reference("cox_imputed")["se"][j];
    EXPECT_NEAR(numbers(fit, "coefficients", "estimate")[j], reference("cox_imputed")["estimate"][j], 0.1 * se);
    EXPECT_NEAR(numbers(fit, "coefficients", "se")[j], se, 0.03 * se);
  }
}

TEST_F(MissingValues, ImputationRemovesTheBiasOfGapsThatDependOnTheOutcome) {
  const std::array<double, 3> truth{0.7, 0.5, -0.5};
  Random random(1, Stream::simulation, 0);
  std::string patients = "time,event,x,z,kind\n";
  for (int row = 0; row < 6000; ++row) {
    const double z = uniform(random, -1, 1);
    const double x = z + uniform(random, -1, 1);
    const bool is_b = z + uniform(random, -1, 1) > 0;
    const double time =
        -std::log(uniform(random, 0, 1)) / std::exp(truth[0] * x + truth[1] * z + (is_b ? truth[2] : 0));
    const auto unless_lost = [&](const auto& value) {
      return uniform(random, 0, 1) < (time < 0.5 && z > 0 ? 0.7 : 0.1) ? "" : fmt::to_string(value);
    };
    const std::string x_cell = unless_lost(x);
    patients += fmt::format("{},{},{},{},{}\n", std::min(time, 1.0), time < 1 ? 1 : 0, x_cell, z,
                            unless_lost(is_b ? "b" : "a"));
  }
  write("p.csv", patients);
  EXPECT_LT(numbers(run("fit cox p.csv --terms ."), "coefficients", "estimate")[1], 0.2);
  for (const char* family : {"cox", "royston-parmar --scale hazard --knots 0"}) {
    const Results fit = run(fmt::format("fit {} p.csv --terms . --missing impute", family));
    for (std::size_t j = 0; j < 3; ++j) {
      EXPECT_NEAR(numbers(fit, "coefficients", "estimate")[j], truth.at(j), 3 * numbers(fit, "coefficients", "se")[j]);
    }
  }
}

TEST_F(MissingValues, PredictionImputesFromTheOtherInputsAndNotTheOutcome) {
  write_changed_example("c", [](Table& patients) {
    Column twice = number_column("twice", patients.at("age").numbers);
    for (double& value : twice.numbers) value *= 2;
    patients.columns.push_back(twice);
  });
  run("fit landmark c --terms 'age + twice + chol' --at 0,1y --missing impute -o m.model");
  write("new/patients.csv",
        "patient_id,time,event,age,twice\nwhole,9,1,70,140\ndead,9,1,,140\nliving,4000,0,,140\nblank,9,1,,\n");
  write("new/measurements.csv", "patient_id,time,chol\nwhole,0,300\ndead,0,300\nliving,0,300\n");
  const Results results = run("predict m.model new --horizons 5y");
  const double whole = numbers(results, "predictions", "risk")[0];
  expect_close(numbers(results, "predictions", "risk"), std::vector{whole, whole, whole, missing});
  EXPECT_THAT(texts(results, "predictions", "note"),
              ElementsAre("", HasSubstr("imputed"), HasSubstr("imputed"), "every input is missing"));
}

}  // namespace
}  // namespace prognosa
