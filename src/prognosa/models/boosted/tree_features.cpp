#include "prognosa/models/boosted/tree_features.h"

#include <algorithm>
#include <numeric>

namespace prognosa {

TreeFeatures::TreeFeatures(const Encoding& encoding, bool with_time) : with_time_(with_time) {
  const Formula& formula = encoding.terms().formula();
  const auto is_factor = [&](const Term& term) {
    return term.variables.size() == 1 && encoding.coding(term.variables.front()).is_factor;
  };
  for (const DesignColumn& column : encoding.columns()) {
    if (is_factor(formula.terms[column.term])) continue;
    numbers_.push_back(column);
    terms_.push_back(formula.label(formula.terms[column.term]));
  }
  for (const Term& term : formula.terms) {
    if (!is_factor(term)) continue;
    factor_variables_.push_back(term.variables.front());
    terms_.push_back(formula.label(term));
  }
  if (with_time) terms_.emplace_back("(time of the snapshot)");
}

std::vector<Row> TreeFeatures::factors() const {
  std::vector<Row> places(factor_variables_.size());
  std::iota(places.begin(), places.end(), static_cast<Row>(numbers_.size()));
  return places;
}

FeatureRows TreeFeatures::of(Design design, std::span<const double> at) const {
  design.columns = numbers_;
  FeatureRows x{size(), std::vector<float>(design.rows * size())};
  design.for_each_block([&](IndexRange rows, const Matrix& block) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      float* out = std::ranges::copy(block.row(row - rows.begin).first(block.cols()), &x.values[row * size()]).out;
      for (const std::size_t v : factor_variables_) {
        const std::int32_t code = design.variables[v].codes[row];
        *out++ = static_cast<float>(code < 0 ? missing : code);
      }
      if (with_time_) *out = static_cast<float>(at[row]);
    }
  });
  return x;
}

}  // namespace prognosa
