#include "prognosa/stats/stacking.h"

#include <numeric>

#include "prognosa/stats/sample_size.h"
#include "support/support.h"

namespace prognosa {
namespace {

TEST(Stacking, TwoIndependentErrorsAreWeighedByTheirPrecision) {
  Matrix products(2, 2);
  products(0, 0) = 1;
  products(1, 1) = 3;
  expect_close(least_squares_weights(products), std::vector{0.75, 0.25});
  expect_close(bagged_weights(std::vector(5, products), Random(1, Stream::stacking, 0)), std::vector{0.75, 0.25});
}

TEST(Stacking, NoMoveOfWeightLowersTheError) {
  for_random_cases(50, [](Random& random) {
    const std::size_t models = 1 + random.below(8);
    Matrix products(models, models);
    for (int row = 0; row < 30; ++row) {
      const double shared = uniform(random, -1, 1);
      std::vector<double> errors = uniform(random, models, -1, 1);
      for (std::size_t m = 0; m < models; ++m) errors[m] = shared * static_cast<double>(1 + m % 3) + errors[m] / 2;
      for (std::size_t a = 0; a < models; ++a) {
        for (std::size_t b = 0; b < models; ++b) products(a, b) += errors[a] * errors[b];
      }
    }
    const std::vector<double> weights = least_squares_weights(products);
    expect_close(std::reduce(weights.begin(), weights.end()), 1);
    std::vector<double> slopes;
    for (std::size_t m = 0; m < models; ++m)
      slopes.push_back(std::inner_product(weights.begin(), weights.end(), products.row(m).begin(), 0.0));
    for (std::size_t m = 0; m < models; ++m) {
      EXPECT_GE(weights[m], 0);
      if (weights[m] > 0) expect_close(slopes[m], std::ranges::min(slopes), 1e-6);
    }
  });
}

// The examples in the manual of R's pmsampsize.
TEST(SampleSize, IsRileys) {
  const SampleSize binary = binary_sample_size(24, 0.174, 0.288);
  EXPECT_THAT((std::vector{binary.for_shrinkage, binary.for_optimism, binary.for_risk, binary.minimum()}),
              ElementsAre(623, 662, 221, 662));
  const SampleSize survival = survival_sample_size(25, 0.065 * 2.07, 0.051);
  EXPECT_THAT((std::vector{survival.for_shrinkage, survival.for_optimism, survival.minimum()}),
              ElementsAre(4286, 866, 4286));
  expect_close(binary_sample_size(10, 0.5, missing).r2, 0.15 * 0.75);
}

}  // namespace
}  // namespace prognosa
