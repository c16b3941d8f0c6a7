#include "prognosa/models/landmark/effect_layout.h"

#include <array>

namespace prognosa {

EffectLayout::EffectLayout(const Encoding& encoding, WendlandBasis effect_basis) : basis(effect_basis) {
  for (const DesignColumn& design_column : encoding.columns()) {
    const bool varying = encoding.terms().formula().terms[design_column.term].varying;
    const std::size_t first = size();
    column.insert(column.end(), varying ? 1 + basis.size : 1, of_column.size());
    of_column.push_back({first, size()});
  }
}

void EffectLayout::expand(std::span<const double> x, double s, std::span<double> out) const {
  std::array<double, 1 + largest_basis> functions{1};
  for (std::size_t i = 1; i <= basis.size && any_varies(); ++i) functions[i] = basis(i, s);
  for (std::size_t j = 0; j < size(); ++j) out[j] = x[column[j]] * functions[j - of_column[column[j]].begin];
}

}  // namespace prognosa
