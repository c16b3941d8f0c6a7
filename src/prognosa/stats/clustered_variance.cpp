#include "prognosa/stats/clustered_variance.h"

#include <algorithm>
#include <array>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/exposures.h"

namespace prognosa {

Matrix sandwich_variance(const Matrix& variance, const Matrix& scores) {
  return sandwich(variance, cross_product(scores));
}

Matrix cluster_scores(const PartialLikelihood& fitted, std::span<const Row> cluster) {
  const RiskSets& sets = fitted.sets();
  // Two halves that part between strata. More would each need their own copy of the clusters' totals.
  std::size_t middle = sets.blocks.size() / 2;
  while (sets.continues(middle)) ++middle;
  const std::array halves{IndexRange{0, middle}, IndexRange{middle, sets.blocks.size()}};
  std::array<Matrix, 2> totals;
  const std::size_t clusters = std::ranges::max(cluster) + 1;
  parallel_for(halves.size(), [&](std::size_t half) {
    totals[half] = Matrix(clusters, fitted.design().expansion.size());
    const CoxDesign& design = fitted.design();
    std::vector<double> residual(design.x.stride());
    for_each_exposure(fitted, halves[half], [&](Row i, std::size_t stratum, const Exposure& exposure) {
      exposure.score_residual(design.x.row(i), fitted.relative_risks()[i], sets.weight_at(i), residual);
      design.expansion.add_to(totals[half].row(cluster[sets.row[i]]), residual, stratum);
    });
  });
  totals[0] += totals[1];

  return std::move(totals[0]);
}

}  // namespace prognosa
