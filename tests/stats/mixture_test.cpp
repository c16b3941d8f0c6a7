#include "prognosa/stats/mixture.h"

#include <boost/random/normal_distribution.hpp>

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Mixture, BicFindsThePlantedNumberOfClusters) {
  for_random_cases(6, [](Random& random) {
    const std::size_t planted = 1 + random.below(3);
    Matrix x(600, 2);
    for (std::size_t row = 0; row < x.rows(); ++row) {
      const auto part = static_cast<double>(row % planted);
      x(row, 0) = 8 * part + random.draw(boost::random::normal_distribution());
      x(row, 1) = part * x(row, 0) / 2 + random.draw(boost::random::normal_distribution());
    }
    std::vector<double> bics;
    for (std::size_t parts = 1; parts <= 4; ++parts) {
      const auto mixture = Mixture::fit(x, parts, 1);
      bics.push_back(mixture ? mixture->bic(x.rows()) : infinity);
    }
    EXPECT_EQ(std::ranges::min_element(bics) - bics.begin() + 1, planted);
  });
}

TEST(Mixture, HasNoFitWhereAPartWouldBeAPoint) {
  Matrix x(100, 1);
  for (std::size_t row = 0; row < 50; ++row) x(row, 0) = 1;
  EXPECT_FALSE(Mixture::fit(x, 2, 1));
}

}  // namespace
}  // namespace prognosa
