#include "prognosa/stats/partial_likelihood.h"

#include <cmath>

#include "prognosa/stats/baseline.h"
#include "support/derivatives.h"
#include "support/support.h"

namespace prognosa {
namespace {

struct Problem {
  Outcomes outcomes;
  std::vector<std::vector<double>> columns;
  Expansion expansion;
  Period period;
  Ties ties;
};

/// The third coefficient is an effect of the first column that differs by stratum.
Problem random_problem(Random& random) {
  const std::size_t rows = 2 + random.below(random.below(4) == 0 ? 900 : 40);
  const std::size_t strata = 1 + random.below(3);
  Problem problem{random_outcomes(random, rows, 2 + random.below(rows), strata),
                  {uniform(random, rows, -1, 1), uniform(random, rows, -1, 1)},
                  {{0, 1, 0}, Matrix(strata, 3)},
                  random.below(2) == 0 ? Period() : Period{1, 2 + static_cast<double>(random.below(rows))},
                  random.below(2) == 0 ? Ties::efron : Ties::breslow};
  for (std::size_t s = 0; s < strata; ++s) {
    std::ranges::copy(std::vector{1.0, 1.0, uniform(random, -1, 1)}, problem.expansion.factor.row(s).begin());
  }
  if (random.below(2) == 0) problem.outcomes.weight = uniform(random, rows, 0.2, 3);
  if (random.below(2) == 0) {
    for (const double time : problem.outcomes.time)
      problem.outcomes.entry.push_back(static_cast<double>(random.below(static_cast<std::size_t>(time))));
  }
  return problem;
}

/// The definition, a death at a time.
double slow_loglik(const Problem& p, const std::vector<double>& b) {
  const Outcomes& y = p.outcomes;
  std::vector<double> risks;
  for (Row i = 0; i < y.size(); ++i) {
    risks.push_back(
        std::exp((b[0] + b[2] * p.expansion.factor(y.stratum[i], 2)) * p.columns[0][i] + b[1] * p.columns[1][i]));
  }
  double loglik = 0;
  for (Row i = 0; i < y.size(); ++i) {
    if (y.died[i] == 0 || y.time[i] <= p.period.from || y.time[i] > p.period.to) continue;
    double at_risk = 0;
    double of_tied = 0;
    double tied = 0;
    double tied_weight = 0;
    double tied_before = 0;
    for (Row j = 0; j < y.size(); ++j) {
      if (y.stratum[j] != y.stratum[i] || y.time[j] < y.time[i] || (y.enters_late(j) && y.entry[j] >= y.time[i]))
        continue;
      at_risk += y.weight_of(j) * risks[j];
      if (y.time[j] > y.time[i] || y.died[j] == 0) continue;
      of_tied += y.weight_of(j) * risks[j];
      tied_weight += y.weight_of(j);
      tied += 1;
      tied_before += j < i ? 1 : 0;
    }
    loglik += y.weight_of(i) * std::log(risks[i]) -
              tied_weight / tied * std::log(at_risk - (p.ties == Ties::efron ? tied_before / tied * of_tied : 0));
  }
  return loglik;
}

TEST(PartialLikelihood, MatchesItsDefinitionAndFiniteDifferences) {
  for_random_cases(60, [](Random& random) {
    const Problem p = random_problem(random);
    const RiskSets sets(p.outcomes, order_by_time(p.outcomes), p.period);
    const CoxDesign design(sets, column_source(p.columns), p.expansion);
    PartialLikelihood likelihood(sets, design, p.ties);
    const std::vector<double> b = uniform(random, 3, -1, 1);
    expect_close(likelihood.evaluate(b), slow_loglik(p, b));

    expect_true_derivatives(likelihood, b);
  });
}

// With r = exp(b), the likelihood is r / (2r + 1) * 1 / (r + 1), whose maximum is at 2r^2 = 1.
TEST(PartialLikelihood, ThreePatientsByHand) {
  const RiskSets sets(Outcomes{.time = {3, 1, 2}, .died = {0, 1, 1}});
  const std::vector<std::vector<double>> columns{{1, 1, 0}};
  const CoxDesign design(sets, column_source(columns));
  PartialLikelihood likelihood(sets, design, Ties::efron);
  const Maximum maximum = likelihood.maximise();
  const double r = std::sqrt(0.5);
  ASSERT_EQ(maximum.stop, Stop::converged);
  expect_close(maximum.coefficients[0], std::log(r), 1e-6);
  expect_close(fit_baselines(likelihood, BaselineKind::hazard)[0].hazard(2.5), 1 / (2 * r + 1) + 1 / (r + 1), 1e-6);
}

TEST(PartialLikelihood, TellsAnInfiniteCoefficientAtAnyScale) {
  for_random_cases(20, [](Random& random) {
    const Outcomes outcomes = random_outcomes(random, 30 + random.below(300), 100'000);
    const double scale = std::pow(10, uniform(random, -9, 9));
    std::vector<std::vector<double>> columns{uniform(random, outcomes.size(), -1, 1), outcomes.time};
    for (double& value : columns[1]) value = (value - 50'000) * scale;
    const RiskSets sets(outcomes);
    const CoxDesign design(sets, column_source(columns));
    const Maximum maximum = PartialLikelihood(sets, design, Ties::efron).maximise();
    EXPECT_EQ(maximum.stop, Stop::infinite_coefficient);
    EXPECT_EQ(maximum.runaway, 1);
  });
}

}  // namespace
}  // namespace prognosa
