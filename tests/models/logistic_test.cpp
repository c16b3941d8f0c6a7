#include "prognosa/stats/logistic_likelihood.h"
#include "support/derivatives.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Logistic : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write_late_example();
  }
};

TEST(LogisticLikelihood, HasTheDerivativesOfItsValue) {
  for_random_cases(20, [](Random& random) {
    constexpr std::size_t rows = 700;
    Matrix x(rows, 3);
    BinaryOutcomes outcomes{{}, uniform(random, rows, 0, 2)};
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j < x.cols(); ++j) x(i, j) = j == 0 ? 1 : uniform(random, -3, 3);
      outcomes.happened.push_back(static_cast<std::uint8_t>(random.below(2)));
    }
    const std::vector<double> offset = uniform(random, rows, -1, 1);
    LogisticLikelihood likelihood(x, outcomes, 0.7, offset);
    expect_true_derivatives(likelihood, uniform(random, 3, -1, 1));
  });
}

TEST_F(Logistic, AColumnMatchesGlm) {
  write("p.csv", "age,icu\n50,no\n60,Yes\n70,no\n80,yes\n65,\n");
  EXPECT_EQ(numbers(run("fit logistic p.csv --terms . --outcome icu -o icu.model"), "summary", "snapshots")[0], 4);
  EXPECT_THAT(texts(run("predict icu.model p.csv"), "predictions", "note"), testing::Each("this is the chance of icu"));
  EXPECT_THAT(refusal("evaluate icu.model pbcseq --horizons 1y"), HasSubstr("chance of icu"));

  const Results fit = run("fit logistic late --terms 'age + log(bili) + sex' --outcome event -o m.model");
  expect_reference(fit.at("coefficients"), "logistic");
  expect_reference(fit.at("summary"), "logistic_summary");
  expect_reference(run("predict m.model late").at("predictions"), "logistic_risks");
}

TEST_F(Logistic, HorizonsMatchGlmWithCensoringWeights) {
  const std::string fit = "fit logistic late --terms 'age + log(bili)' --horizons 6y";
  expect_reference(run(fit).at("coefficients"), "logistic_weighted");
  expect_reference(run(fit + " --weight-column count").at("coefficients"), "logistic_counts");
}

TEST_F(Logistic, PenaltiesMatchGlmnet) {
  const std::string fit =
      "fit logistic late --terms 'age + sex + trt + log(bili) + albumin + edema' --outcome event --penalty elastic-net";
  expect_reference(run(fit + " --lambda 0.05").at("coefficients"), "logistic_penalised", 0, 1e-5);
  const Results chosen = run(fit);
  EXPECT_LT(std::ranges::min(numbers(chosen, "path", "deviance")), 0.9 * numbers(chosen, "path", "deviance")[0]);
}

TEST_F(Logistic, RisksNeverFallAndExistOnlyAtItsHorizons) {
  run("fit logistic pbcseq --terms 'age + sex + chol + log(bili)' --horizons 1000,1050 --missing impute --imputations "
      "3 -o m.model");
  const Results results = run("predict m.model pbcseq --horizons 1000,1050,2000");
  const std::vector<double>& risks = numbers(results, "predictions", "risk");
  for (std::size_t i = 0; i < risks.size(); i += 3) {
    EXPECT_LE(risks[i], risks[i + 1]);
    EXPECT_TRUE(is_missing(risks[i + 2]));
  }
}

TEST_F(Logistic, WhatCannotBeFittedIsRefusedByName) {
  write("p.csv", "x,icu,ward,time,event\n1,0,0,5,1\n2,0,0,6,0\n3,1,0,7,1\n4,1,0,8,1\n");
  EXPECT_THAT(refusal("fit logistic p.csv --terms x --outcome icu"), HasSubstr("'x' is infinite"));
  EXPECT_THAT(refusal("fit logistic p.csv --terms x --outcome ward"), HasSubstr("column ward"));
  EXPECT_THAT(refusal("fit logistic p.csv --terms icu --outcome x"), HasSubstr("row 3, column x"));
  EXPECT_THAT(refusal("fit logistic p.csv --terms x --horizons 2"), HasSubstr("horizon 2d"));
  EXPECT_THAT(refusal("fit logistic p.csv --terms x --horizons 20"), HasSubstr("horizon 20d"));
  EXPECT_THAT(refusal("fit logistic p.csv --terms x"), HasSubstr("--outcome"));
}

}  // namespace
}  // namespace prognosa
