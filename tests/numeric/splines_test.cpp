#include "prognosa/numeric/splines.h"

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Splines, KnotsAreHmiscs) {
  const Json examples = reference("knots");
  for (const Json& example : examples) {
    expect_close(rcs_knots(example["x"].get<std::vector<double>>(), example["count"][0]),
                 example["knots"].get<std::vector<double>>());
  }
}

TEST(Splines, WendlandBasisByHand) {
  const WendlandBasis basis{.first = 0, .last = 6, .size = 4};
  EXPECT_EQ(basis(1, 0), 1);
  EXPECT_DOUBLE_EQ(basis(1, 3), (2 + 2.5 + 1) / 32);
  EXPECT_EQ(basis(1, 6), 0);
  EXPECT_EQ(basis(3, 100), basis(3, 6));
}

}  // namespace
}  // namespace prognosa
