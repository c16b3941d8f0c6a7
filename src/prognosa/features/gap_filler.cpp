#include "prognosa/features/gap_filler.h"

#include <algorithm>
#include <map>

#include "prognosa/base/json_numbers.h"
#include "prognosa/features/design.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {

GapFiller GapFiller::learn(const std::vector<Design>& complete) {
  const std::size_t columns = complete.front().columns.size();
  GapFiller filler{std::vector<double>(columns), Matrix(columns, columns)};
  const auto designs = static_cast<double>(complete.size());
  for (const Design& design : complete) {
    const std::vector<double> means = design.column_means();
    for (std::size_t j = 0; j < columns; ++j) filler.means[j] += means[j] / designs;
    filler.covariance += cross_product(design.matrix());
  }
  filler.covariance *= 1 / (designs * static_cast<double>(complete.front().rows));
  for (std::size_t i = 0; i < columns; ++i) {
    for (std::size_t j = 0; j < columns; ++j) filler.covariance(i, j) -= filler.means[i] * filler.means[j];
  }
  return filler;
}

GapFiller GapFiller::from_json(const Json& json, std::size_t columns) {
  return {list_of_size<double>(json, "means", columns), square_matrix_or_none(json.at("covariance"), columns)};
}

Json GapFiller::to_json() const { return {{"means", means}, {"covariance", matrix_to_json(covariance)}}; }

void GapFiller::fill(Matrix& block, std::size_t rows) const {
  std::map<std::vector<std::size_t>, Cholesky> factors_of;  // by the columns that a row has
  std::vector<std::size_t> known;
  std::vector<double> deviations;
  for (std::size_t i = 0; i < rows; ++i) {
    const std::span<double> row = block.row(i).first(means.size());
    if (std::ranges::none_of(row, is_missing)) continue;
    known.clear();
    deviations.clear();
    for (std::size_t j = 0; j < covariance.rows(); ++j) {
      if (is_missing(row[j])) continue;
      known.push_back(j);
      deviations.push_back(row[j] - means[j]);
    }
    if (!factors_of.contains(known)) factors_of.emplace(known, Cholesky(submatrix(covariance, known)));
    const std::vector<double> weights = factors_of.at(known).solve(deviations);
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (!is_missing(row[j])) continue;
      row[j] = means[j];
      for (std::size_t k = 0; k < known.size(); ++k) row[j] += covariance(j, known[k]) * weights[k];
    }
  }
}

}  // namespace prognosa
