#include "prognosa/stats/spline_likelihood.h"

#include <cmath>

#include "prognosa/numeric/linear_algebra.h"
#include "support/derivatives.h"
#include "support/support.h"

namespace prognosa {
namespace {

TEST(SplineLikelihood, MatchesItsDefinitionAndFiniteDifferences) {
  for_random_cases(40, [](Random& random) {
    Outcomes y = random_outcomes(random, 5 + random.below(400), 12);
    if (random.below(2) == 0) y.weight = uniform(random, y.size(), 0.2, 3);
    for (const double time : random.below(2) == 0 ? y.time : std::vector<double>())
      y.entry.push_back(std::floor(uniform(random, 0, time)));
    std::vector<std::vector<double>> columns{uniform(random, y.size(), -1, 1)};
    for (double& x : columns[0]) x = std::round(2 * x) / 2;  // so that rows merge
    const std::vector<double> knots{0, 1, 2.4};
    const std::vector<double> b{uniform(random, -3, 0), 1, uniform(random, -0.05, 0.05), uniform(random, -1, 1), 0.2};
    const auto scale = static_cast<Scale>(random.below(3));

    double slow = 0;
    for (Row i = 0; i < y.size(); ++i) {
      const RisingSpline spline(knots, std::span(b).first(3), b[4] * columns[0][i]);
      const auto hazard = [&](double t) {
        return cumulative_hazard_of(scale, spline(std::log(t)) + b[3] * columns[0][i]);
      };
      const double rate = (hazard(y.time[i] + 1e-5) - hazard(y.time[i] - 1e-5)) / 2e-5;
      slow += y.weight_of(i) *
              (y.died[i] * std::log(rate) - hazard(y.time[i]) + (y.enters_late(i) ? hazard(y.entry[i]) : 0));
    }
    const SplineData data(y, column_source(columns), {0});
    const SplineDesign design(data, knots, data.x);
    SplineLikelihood likelihood(data, design, scale);
    expect_close(likelihood.evaluate(b), slow, 1e-7);
    expect_true_derivatives(likelihood, b);
  });
}

TEST(RisingSpline, IsTheRunningMaximumOfTheSpline) {
  for_random_cases(100, [](Random& random) {
    const std::vector<double> knots{0, 1, 1.5, 3, 4};
    const std::vector<double> gamma = uniform(random, 5, -1, 1);
    const RisingSpline spline(knots, gamma);
    double highest = -infinity;
    std::vector<double> basis(5);
    for (int step = -500; step < 5000 && spline.starts_rising(); ++step) {
      spline_basis(knots, step / 1000.0, basis);
      highest = std::max(highest, dot(gamma, basis));
      if (step % 100 == 0) expect_close(spline(step / 1000.0), highest, 1e-5);
    }
  });
}

}  // namespace
}  // namespace prognosa
