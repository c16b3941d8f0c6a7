#include "prognosa/numeric/linear_algebra.h"

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Cholesky, LeavesOutTheLaterOfTwoCollinearColumns) {
  Matrix a(3, 3);
  std::ranges::copy(std::vector{4.0, 8.0, 2.0}, a.row(0).begin());
  std::ranges::copy(std::vector{8.0, 16.0, 4.0}, a.row(1).begin());
  std::ranges::copy(std::vector{2.0, 4.0, 3.0}, a.row(2).begin());
  const Cholesky factors(a);
  EXPECT_TRUE(factors.aliased(1));
  EXPECT_EQ(factors.rank(), 2);
  expect_close(factors.solve(std::vector{8.0, 16.0, 8.0}), std::vector{1.0, 0.0, 2.0});
  expect_close(factors.inverse().row(0).first(3), std::vector{0.375, 0.0, -0.25});
}

}  // namespace
}  // namespace prognosa
