#include "prognosa/stats/chi_squared_test.h"

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

Cells ChiSquaredTest::cells() const {
  return {{"statistic", statistic}, {"df", df}, {"p", chi_squared_p_value(statistic, df)}};
}

ChiSquaredTest quadratic_test(std::span<const double> values, const Matrix& variance) {
  const Cholesky factors(variance);
  if (factors.rank() == 0) return {};
  return {.statistic = dot(values, factors.solve(values)), .df = static_cast<double>(factors.rank())};
}

}  // namespace prognosa
