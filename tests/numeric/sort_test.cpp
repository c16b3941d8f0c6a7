#include "prognosa/numeric/sort.h"

#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Sort, OrderIsThatOfAStableSortEvenForNeighbouringValues) {
  for_random_cases(30, [](Random& random) {
    std::vector<double> values(random.below(600));
    for (double& value : values) {
      value = (static_cast<double>(random.below(7)) - 3) / 3;
      for (std::size_t steps = random.below(4); steps > 0; --steps) value = std::nextafter(value, 9.0);
    }
    std::vector<Row> expected = all_rows(values.size());
    std::ranges::stable_sort(expected, {}, [&](Row row) { return values[row]; });
    EXPECT_EQ(sorted_order(values), expected);
  });
}

TEST(Sort, QuantilesFollowTheirDefinitions) {
  const std::vector<double> values{1, 2, 4, 8};
  EXPECT_DOUBLE_EQ(quantile(values, 0.25), 1.75);
  EXPECT_DOUBLE_EQ(quantile(values, 0.25, QuantileType::type6), 1.25);
  EXPECT_DOUBLE_EQ(quantile(values, 0.975, QuantileType::type6), 8);
}

}  // namespace
}  // namespace prognosa
