#include "prognosa/models/penalty.h"

#include <algorithm>

#include "prognosa/cohort/resampling.h"

namespace prognosa {
namespace {

enum class PenaltyKind : std::uint8_t { none, ridge, lasso, elastic_net };
constexpr std::size_t most_penalised = 5000;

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

}  // namespace

OptionList Penalty::options() { return {&penalty_option, &lambda_option, &l1_ratio_option, &penalty_folds_option}; }

std::optional<Penalty> Penalty::of(const Training& training, const TrainingSet& set, const Context& context) {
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

PenalisedFit Penalty::fit(const PenalisedData& data, std::optional<double> chosen, const Context& context) const {
  std::unique_ptr<PenalisedProblem> whole = data({});
  if (whole->scale.size() > most_penalised) {
    refuse("the terms make {} coefficients, and a penalty takes at most {}. Use fewer.", whole->scale.size(),
           most_penalised);
  }
  if (!chosen) chosen = lambda;
  ElasticNet net(std::move(whole), l1_ratio);
  PenaltyPath path = chosen ? follow_path(net, l1_ratio, *chosen, context)
                            : cross_validate_path(net, data, l1_ratio, fold, folds, context);
  if (!path.converged)
    refuse("the penalised fit did not converge. Give a larger --lambda, or use fewer terms or periods.");
  return {{{.coefficients = net.coefficients(), .aliased = net.aliased(), .loglik = net.loglik()}}, std::move(path)};
}

void add_path(const PenaltyPath& path, const Cells& key, Results& results) {
  for (const PathPoint& point : path.points) {
    results.table("path").add_row(key, {{"lambda", point.lambda},
                                        {"nonzero", point.nonzero},
                                        {"loglik", point.loglik},
                                        {"deviance", point.deviance},
                                        {"deviance_se", point.deviance_se}});
  }
}

}  // namespace prognosa
