#include "prognosa/models/hazard_fit.h"

#include <algorithm>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/clustered_variance.h"
#include "prognosa/stats/partitioned_fits.h"
#include "prognosa/stats/penalised_problems.h"

namespace prognosa {
namespace {

const Option<Ties> ties_option{{"ties", "efron|breslow", "efron", "The rule for deaths at one time."},
                               value::choice<Ties>({"efron", "breslow"})};
const Option<BaselineKind> baseline_option{
    {"baseline", "KIND", "hazard", "hazard, or kalbfleisch-prentice for the product-limit estimate."},
    value::choice<BaselineKind>({"hazard", "kalbfleisch-prentice"})};
HazardFit fit_penalised(const RiskSets& sets, const CoxDesign& design, const HazardMethod& method,
                        std::optional<double> chosen, const Context& context) {
  PenalisedFit fit = method.penalty->fit(cox_problem(sets, design, method.ties), chosen, context);
  PartialLikelihood likelihood(sets, design, method.ties);
  likelihood.evaluate_for_score(fit.estimates.coefficients);
  return {std::move(fit.estimates), fit_baselines(likelihood, method.baseline), std::move(fit.path)};
}

HazardFit fit_plain(const TrainingSet& set, const RiskSets& sets, const CoxDesign& design, const HazardMethod& method,
                    const Inspect& inspect) {
  PartialLikelihood likelihood(sets, design, method.ties);
  HazardFit fit{.estimates = {likelihood.maximise(), {}, 1, static_cast<double>(sets.deaths)}};
  if (fit.estimates.stop != Stop::converged) return fit;
  if (inspect) inspect(likelihood, fit.estimates);
  fit.baselines = fit_baselines(likelihood, method.baseline);
  if (!method.with_variance) {
    fit.estimates.variance = {};
    return fit;
  }
  add_uncertainty(likelihood, method.robust ? set.points.patient : std::span<const Row>(), fit.baselines);
  if (!method.robust) return fit;
  fit.influence = multiply(cluster_scores(likelihood, set.points.patient), fit.estimates.variance);
  fit.estimates.variance = cross_product(fit.influence);
  return fit;
}

HazardFit pool_fits(std::vector<HazardFit> fits) {
  std::vector<Estimates> estimates;
  for (const HazardFit& fit : fits) estimates.push_back(fit.estimates);
  HazardFit pooled{.estimates = pool(estimates), .path = fits.front().path};
  if (pooled.estimates.stop != Stop::converged) return pooled;
  std::vector<Matrix> influences;
  for (HazardFit& fit : fits) influences.push_back(std::move(fit.influence));
  pooled.influence = sum_of(std::move(influences));
  pooled.influence *= 1 / static_cast<double>(fits.size());
  for (std::size_t stratum = 0; stratum < fits.front().baselines.size(); ++stratum) {
    std::vector<const Baseline*> baselines;
    for (const HazardFit& fit : fits) baselines.push_back(&fit.baselines[stratum]);
    pooled.baselines.push_back(pool_baselines(baselines));
  }
  return pooled;
}

}  // namespace

HazardMethod::HazardMethod(const Training& training, const TrainingSet& set, bool clustered, const Context& context)
    : ties(training.settings[ties_option]),
      baseline(training.settings[baseline_option]),
      robust(clustered || set.outcomes.has_sampling_weights()),
      with_variance(training.with_results),
      penalty(Penalty::of(training, set, context)) {}

OptionList HazardMethod::options() { return combine({{&ties_option, &baseline_option}, Penalty::options()}); }

Matrix joint_variance(const TrainingSet& set, std::span<const HazardFit* const> fits) {
  const std::size_t size = fits.front()->estimates.variance.rows();
  if (size == 0) return {};
  const auto set_block = [&](const Matrix& block, std::size_t first_row, std::size_t f, Matrix& whole) {
    for (std::size_t i = 0; i < block.rows(); ++i)
      std::copy_n(block.row(i).begin(), size, &whole(first_row + i, f * size));
  };
  Matrix joint(fits.size() * size, fits.size() * size);
  if (set.partitioned && fits.size() > 1) {
    std::vector<const ScoreQuestion*> questions;
    for (std::size_t f = 0; f < fits.size(); ++f) {
      questions.push_back(fits[f]->scores.get());
      set_block(fits[f]->scores->bread, f * size, f, joint);
    }
    joint = sandwich(joint, joint_scores(set.partitioned->partitions, questions));
  } else if (fits.size() > 1) {
    Matrix influences(fits.front()->influence.rows(), joint.cols());
    for (std::size_t f = 0; f < fits.size(); ++f) set_block(fits[f]->influence, 0, f, influences);
    joint = cross_product(influences);
  }
  for (std::size_t f = 0; f < fits.size(); ++f)
    set_block(fits[f]->estimates.variance, f * size, f, joint);  // with that of imputation
  return joint;
}

HazardFit fit_partitioned_hazards(const TrainingSet& set, const RiskSets& sets, Expansion expansion,
                                  const HazardMethod& method) {
  if (method.baseline != BaselineKind::hazard)
    refuse("--baseline: a fit to partitions has only the hazard. Take it out.");
  PartitionedCoxFit fit = fit_partitioned_cox(*set.partitioned, sets, std::move(expansion), method.ties, method.robust);
  return {.estimates = std::move(fit.estimates), .baselines = std::move(fit.baselines), .scores = fit.scores};
}

HazardFit fit_hazards(const TrainingSet& set, const RiskSets& sets, const MakeDesign& make_design,
                      const HazardMethod& method, const Context& context, const Inspect& inspect) {
  std::vector<HazardFit> fits(set.designs.size());
  const auto fit_one = [&](std::size_t i, const Context& own) {
    const CoxDesign design = make_design(set.designs[i]);
    fits[i] = method.penalty
                  ? fit_penalised(sets, design, method, i == 0 ? std::nullopt : std::optional(fits[0].path.lambda), own)
                  : fit_plain(set, sets, design, method, fits.size() == 1 ? inspect : Inspect());
  };
  fit_one(0, context);
  if (fits.size() == 1) return std::move(fits.front());
  parallel_for(fits.size() - 1, [&](std::size_t i) { fit_one(i + 1, {}); });
  return pool_fits(std::move(fits));
}

}  // namespace prognosa
