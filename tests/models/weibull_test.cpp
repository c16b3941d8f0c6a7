#include "prognosa/models/weibull/weibull_likelihood.h"
#include "support/derivatives.h"

namespace prognosa {
namespace {

using Weibull = InFolder;

TEST(WeibullLikelihood, HasTrueDerivatives) {
  for_random_cases(10, [](Random& random) {
    Matrix x(30, 3);
    for (std::size_t i = 0; i < x.rows(); ++i) std::ranges::copy(uniform(random, 3, -1, 1), x.row(i).begin());
    WeibullLikelihood likelihood(x, random_outcomes(random, x.rows(), 20));
    expect_true_derivatives(likelihood, {-2, uniform(random, 0.5, 1.5), 0.3, -0.2, 0.1});
  });
}

// The spline with no knots is the same model, by other code, and is itself checked against flexsurv.
TEST_F(Weibull, IsARoystonParmarModelWithNoKnots) {
  const Results own = run("fit weibull pbcseq --terms 'age + sex + log(bili)' -o own.model");
  const Results spline =
      run("fit royston-parmar pbcseq --terms 'age + sex + log(bili)' --scale hazard --knots 0 -o spline.model");
  expect_close(numbers(own, "summary", "loglik"), numbers(spline, "summary", "loglik"));
  for (const char* column : {"estimate", "se"})
    expect_close(numbers(own, "coefficients", column), numbers(spline, "coefficients", column), 1e-6);
  const Results risks = run("predict own.model pbcseq --at 0,1y --horizons 2y");
  const Results expected = run("predict spline.model pbcseq --at 0,1y --horizons 2y");
  for (const char* column : {"risk", "lower", "upper"})
    expect_close(numbers(risks, "predictions", column), numbers(expected, "predictions", column), 1e-6);
}

TEST_F(Weibull, GetsEveryTaskFromTheContract) {
  const Results study =
      run("compare pbcseq --models weibull,cox,ensemble --terms 'age + log(bili)' --horizons 4y --folds 3 --metrics "
          "auc --bootstrap 0");
  EXPECT_THAT(numbers(study, "metrics", "estimate"), testing::Each(testing::Gt(0.8)));
  run("fit weibull pbcseq --terms 'age + log(bili)' -o m.model");
  EXPECT_EQ(texts(run("explain m.model pbcseq --horizons 4y --bootstrap 0"), "permutation_importance", "term").front(),
            "bili");
}

}  // namespace
}  // namespace prognosa
