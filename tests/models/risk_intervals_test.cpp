#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

using RiskIntervals = InFolder;

TEST_F(RiskIntervals, CoverTheTrueRisk) {
  constexpr int cohorts = 200;
  write("new.csv", "x1,x2\n0,0\n1,-1\n");
  // The flat simulation's Weibull truth, for each patient and then each horizon.
  std::vector<double> truth;
  for (const double predictor : {0.0, 0.75}) {
    for (const double days : {90.0, 730.0})
      truth.push_back(-std::expm1(-std::pow(days / 900, 1.2) * std::exp(predictor)));
  }
  for (const char* model : {"cox", "landmark --at 0:1y:6m", "royston-parmar --scale hazard --knots 1"}) {
    double covered = 0;
    for (int seed = 1; seed <= cohorts; ++seed) {
      run(fmt::format("simulate flat c --patients 200 --covariates 2 --seed {}", seed));
      run(fmt::format("fit {} c --terms . -o m.model", model));
      const Results risks = run("predict m.model new.csv --at 0 --horizons 90,730");
      for (std::size_t i = 0; i < truth.size(); ++i) {
        const bool covers = numbers(risks, "predictions", "lower")[i] <= truth[i] &&
                            truth[i] <= numbers(risks, "predictions", "upper")[i];
        covered += covers ? 1 : 0;
      }
    }
    EXPECT_NEAR(covered / cohorts / static_cast<double>(truth.size()), 0.95, 0.025) << model;
  }
}

}  // namespace
}  // namespace prognosa
