#include "prognosa/stats/bootstrap.h"

#include <numeric>

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Bootstrap, IntervalIsOfType6) {
  std::vector<double> replicates(199);
  std::iota(replicates.begin(), replicates.end(), -8);
  const BootstrapInterval interval = percentile_interval(replicates);
  expect_close(interval.lower, -4);
  expect_close(interval.upper, 186);
  expect_close(interval.p, 2 * 10.0 / 200);
}

TEST(Bootstrap, GivesNoIntervalFromAPickedFew) {
  std::vector<double> replicates(100, 0.5);
  std::fill_n(replicates.begin(), 6, missing);
  EXPECT_TRUE(is_missing(percentile_interval(replicates).lower));
}

}  // namespace
}  // namespace prognosa
