#pragma once

#include <vector>

#include "prognosa/base/json.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

struct Design;

/// Fills the missing columns of a model matrix without the outcome, so that it can serve at prediction.
/// Each gets its best linear prediction from the row's other columns, or with no covariance, its mean.
struct GapFiller {
  std::vector<double> means;
  Matrix covariance;

  /// Of complete rows, such as the training snapshots in every imputation.
  static GapFiller learn(const std::vector<Design>& complete);
  static GapFiller at_centres(std::size_t columns) { return {.means = std::vector<double>(columns)}; }
  static GapFiller from_json(const Json& json, std::size_t columns);
  Json to_json() const;

  void fill(Matrix& block, std::size_t rows) const;
};

}  // namespace prognosa
