#include "prognosa/models/hazard_fit.h"

#include <algorithm>

#include "prognosa/cohort/resampling.h"
#include "prognosa/stats/clustered_variance.h"

namespace prognosa {
namespace {

enum class PenaltyKind : std::uint8_t { none, ridge, lasso, elastic_net };
constexpr std::size_t most_penalised = 5000;

const Option<Ties> ties_option{{"ties", "efron|breslow", "efron", "The rule for deaths at one time."},
                               value::choice<Ties>({"efron", "breslow"})};
const Option<BaselineKind> baseline_option{
    {"baseline", "KIND", "hazard", "hazard, or kalbfleisch-prentice for the product-limit estimate."},
    value::choice<BaselineKind>({"hazard", "kalbfleisch-prentice"})};
const Option<PenaltyKind> penalty_option{
    {"penalty", "KIND", "none", "Shrink the coefficients: none, ridge, lasso or elastic-net."},
    value::choice<PenaltyKind>({"none", "ridge", "lasso", "elastic-net"})};
const Option<double> lambda_option{
    {"lambda", "X", "", "The penalty's size, as in glmnet. By default cross-validation chooses it."},
    value::number(1e-12, 1e12)};
const Option<double> l1_ratio_option{
    {"l1-ratio", "SHARE", "0.5", "The lasso's share of an elastic net: glmnet's alpha."}, value::fraction};
const Option<std::int64_t> penalty_folds_option{
    {"penalty-folds", "K", "10", "How many folds of patients choose the penalty."}, value::whole_number(3, 100)};

std::optional<Penalty> penalty_of(const Training& training, const TrainingSet& set, const Context& context) {
  const Settings& settings = training.settings;
  const PenaltyKind kind = settings[penalty_option];
  if (kind != PenaltyKind::elastic_net && settings.has(l1_ratio_option))
    refuse("--l1-ratio is for --penalty elastic-net. Add that, or take it out.");
  if (kind == PenaltyKind::none) {
    if (settings.has(lambda_option) || settings.has(penalty_folds_option))
      refuse("--lambda and --penalty-folds need a --penalty. Name one.");
    return std::nullopt;
  }
  const double pure_ratio = kind == PenaltyKind::lasso ? 1 : 0;
  Penalty penalty{kind == PenaltyKind::elastic_net ? settings[l1_ratio_option] : pure_ratio,
                  settings.given(lambda_option), static_cast<std::size_t>(settings[penalty_folds_option])};
  if (penalty.lambda) return penalty;
  if (const std::size_t died = set.patients_dying(); died < penalty.folds) {
    refuse("{} patients died, too few for {} --penalty-folds. Use fewer, or give --lambda.", died, penalty.folds);
  }
  std::vector<Row> patients;
  std::ranges::unique_copy(set.points.patient, std::back_inserter(patients));
  penalty.fold =
      take(draw_folds(training.cohort, patients, penalty.folds, Random(context.seed, Stream::penalty_folds, 0)),
           set.points.patient);
  return penalty;
}

HazardFit fit_penalised(const RiskSets& sets, const CoxDesign& design, const HazardMethod& method,
                        std::optional<double> lambda, const Context& context) {
  if (design.expansion.size() > most_penalised) {
    refuse("the terms make {} coefficients, and a penalty takes at most {}. Use fewer.", design.expansion.size(),
           most_penalised);
  }
  const Penalty& penalty = *method.penalty;
  ElasticNet net(sets, design, method.ties, penalty.l1_ratio);
  HazardFit fit{.path = lambda ? follow_path(net, penalty.l1_ratio, *lambda, context)
                               : cross_validate_path(net, penalty.l1_ratio, penalty.fold, penalty.folds, context)};
  if (!fit.path.converged)
    refuse("the penalised fit did not converge. Give a larger --lambda, or use fewer terms or periods.");
  fit.estimates = {{.coefficients = net.coefficients(), .aliased = net.aliased(), .loglik = net.loglik()}};
  fit.baselines = fit_baselines(net.likelihood(), method.baseline);
  return fit;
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
  if (method.robust)
    fit.estimates.variance = clustered_variance(likelihood, fit.estimates.variance, set.points.patient);
  return fit;
}

HazardFit pool_fits(std::vector<HazardFit> fits) {
  std::vector<Estimates> estimates;
  for (const HazardFit& fit : fits) estimates.push_back(fit.estimates);
  HazardFit pooled{.estimates = pool(estimates), .path = fits.front().path};
  if (pooled.estimates.stop != Stop::converged) return pooled;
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
      penalty(penalty_of(training, set, context)) {}

OptionList HazardMethod::options() {
  return {&ties_option, &baseline_option, &penalty_option, &lambda_option, &l1_ratio_option, &penalty_folds_option};
}

void HazardFit::add_path(const Cells& key, Results& results) const {
  for (const PathPoint& point : path.points) {
    results.table("path").add_row(key, {{"lambda", point.lambda},
                                        {"nonzero", point.nonzero},
                                        {"loglik", point.loglik},
                                        {"deviance", point.deviance},
                                        {"deviance_se", point.deviance_se}});
  }
}

HazardFit fit_hazards(const TrainingSet& set, const RiskSets& sets, const MakeDesign& make_design,
                      const HazardMethod& method, const Context& context, const Inspect& inspect) {
  std::vector<HazardFit> fits(set.designs.size());
  const auto fit_one = [&](std::size_t i, const Context& own) {
    const CoxDesign design = make_design(set.designs[i]);
    fits[i] = method.penalty
                  ? fit_penalised(sets, design, method, i == 0 ? method.penalty->lambda : fits[0].path.lambda, own)
                  : fit_plain(set, sets, design, method, fits.size() == 1 ? inspect : Inspect());
  };
  fit_one(0, context);
  if (fits.size() == 1) return std::move(fits.front());
  parallel_for(fits.size() - 1, [&](std::size_t i) { fit_one(i + 1, {}); });
  return pool_fits(std::move(fits));
}

}  // namespace prognosa
