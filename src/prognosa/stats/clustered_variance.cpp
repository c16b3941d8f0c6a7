#include "prognosa/stats/clustered_variance.h"

#include <algorithm>
#include <array>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// Walks a stratum forward in time. A row's score residual is the integral of `x - mean(t)` against its martingale
/// (Therneau and Grambsch 2000, section 4.5): `died (x - mean) - r (x H - M)`, where `H` is the hazard that it was
/// exposed to and `M` the same sum weighted by the risk sets' means.
class ScoreResiduals {
 public:
  ScoreResiduals(const PartialLikelihood& fitted, std::span<const Row> cluster, Matrix& totals)
      : fitted_(fitted),
        cluster_(cluster),
        totals_(totals),
        sums_(0, fitted.design().x.cols()),
        exposed_(sums_.stride()),
        death_exposed_(sums_.stride()),
        death_mean_(sums_.stride()),
        residual_(sums_.stride()) {}

  void add_block(std::size_t b) {
    const RiskSets& sets = fitted_.sets();
    const RiskSets::Block& block = sets.blocks[b];
    if (!sets.continues(b)) {
      hazard_ = 0;
      std::ranges::fill(exposed_, 0.0);
    }
    fitted_.risk_set_sums(b, sums_);
    for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
      const RiskSets::Step& step = sets.steps[k];
      if (step.deaths > 0) enter_step(k, step.begin - sets.positions(block).begin);
      for (Row i = step.begin; i < sets.steps[k + 1].begin; ++i) {
        set_residual(i, k, i < step.begin + step.deaths);
        add_to_cluster(i, block.stratum);
      }
    }
  }

 private:
  void enter_step(std::size_t k, std::size_t first) {
    const PartialLikelihood::StepSums& step = fitted_.step_sums()[k];
    const Row deaths = fitted_.sets().steps[k].deaths;
    const double per_death = 1 / fitted_.sets().steps[k].weight;
    hazard_ += step.hazard;
    for (std::size_t j = 0; j < exposed_.size(); ++j) {
      const double u = sums_(first, j);
      const double v = sums_(first + deaths, j);
      const double scaled_u = u * step.inverse_total * step.inverse_total;
      const double scaled_v = v * step.inverse_total * step.inverse_total;
      death_exposed_[j] = exposed_[j] + step.uu * scaled_u + step.uv * scaled_v;
      exposed_[j] = death_exposed_[j] + step.uv * scaled_u + step.vv * scaled_v;
      death_mean_[j] = ((step.hazard - step.spared) * u + step.spared * v) * per_death;
    }
  }

  void set_residual(Row position, std::size_t k, bool died) {
    const std::span<const double> x = fitted_.design().x.row(position);
    const double r = fitted_.relative_risks()[position];
    if (died) {
      const double weight = fitted_.sets().weight_at(position);
      const double martingale = weight - r * (hazard_ - fitted_.step_sums()[k].spared);
      for (std::size_t j = 0; j < x.size(); ++j)
        residual_[j] = martingale * x[j] - weight * death_mean_[j] + r * death_exposed_[j];
    } else {
      const double hazard = hazard_;
      for (std::size_t j = 0; j < x.size(); ++j) residual_[j] = r * (exposed_[j] - hazard * x[j]);
    }
  }

  void add_to_cluster(Row position, std::size_t stratum) {
    const Expansion& expansion = fitted_.design().expansion;
    const std::span<const double> factors = expansion.factors(stratum);
    const std::span<double> total = totals_.row(cluster_[fitted_.sets().row[position]]);
    for (std::size_t j = 0; j < expansion.size(); ++j) total[j] += factors[j] * residual_[expansion.column[j]];
  }

  const PartialLikelihood& fitted_;
  std::span<const Row> cluster_;
  Matrix& totals_;
  Matrix sums_;
  double hazard_ = 0;
  std::vector<double> exposed_;
  std::vector<double> death_exposed_;
  std::vector<double> death_mean_;
  std::vector<double> residual_;
};

}  // namespace

Matrix sandwich_variance(const Matrix& variance, const Matrix& cluster_scores) {
  return sandwich(variance, cross_product(cluster_scores));
}

Matrix clustered_variance(const PartialLikelihood& fitted, const Matrix& variance, std::span<const Row> cluster) {
  const RiskSets& sets = fitted.sets();
  // Two halves that part between strata. More would each need their own copy of the clusters' totals.
  std::size_t middle = sets.blocks.size() / 2;
  while (sets.continues(middle)) ++middle;
  const std::array halves{IndexRange{0, middle}, IndexRange{middle, sets.blocks.size()}};
  std::array<Matrix, 2> totals;
  const std::size_t clusters = std::ranges::max(cluster) + 1;
  parallel_for(halves.size(), [&](std::size_t half) {
    totals[half] = Matrix(clusters, variance.cols());
    ScoreResiduals residuals(fitted, cluster, totals[half]);
    for (std::size_t b = halves[half].begin; b < halves[half].end; ++b) residuals.add_block(b);
  });
  totals[0] += totals[1];

  return sandwich_variance(variance, totals[0]);
}

}  // namespace prognosa
