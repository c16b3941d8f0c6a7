#include "prognosa/models/boosted/boosted_family.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/models/binary_training.h"
#include "prognosa/models/boosted/boosting.h"
#include "prognosa/models/model_options.h"

namespace prognosa {
namespace {

const Option<std::int64_t> rounds_option{
    {"rounds", "N", "3000", "The most rounds of boosting, each of which adds a tree."},
    value::whole_number(1, 100'000)};
const Option<std::int64_t> leaves_option{{"leaves", "N", "6", "The most leaves in a tree."},
                                         value::whole_number(2, 1024)};
const Option<std::int64_t> bins_option{{"bins", "N", "63", "The most bins that a term's values are sorted into."},
                                       value::whole_number(2, 1023)};
const Option<std::int64_t> leaf_size_option{
    {"leaf-size", "N", "20", "The fewest patients in a leaf, at the mean number of snapshots each."},
    value::whole_number(1, 1'000'000)};
const Option<double> feature_fraction_option{
    {"feature-fraction", "F", "",
     "The share of the terms that each tree draws from. By default 0.8, or less of over 300."},
    value::number(0.001, 1)};
const Option<double> leaf_ridge_option{
    {"leaf-ridge", "L", "20", "The ridge penalty on leaves, for each snapshot of a patient."}, value::number(0, 1e6)};
constexpr std::size_t fewest_patients_a_class = 10;

lightgbm::Parameters parameters_of(const Settings& settings, const TreeFeatures& features, const Points& points) {
  // A patient's snapshots are much alike, so they count as one in what guards against overfitting.
  const double snapshots_each = static_cast<double>(points.size()) / static_cast<double>(points.distinct_patients());
  const double usual_fraction = std::clamp(240 / static_cast<double>(features.size()), 0.2, 0.8);
  return {.leaves = settings[leaves_option],
          .bins = settings[bins_option],
          .least_in_leaf = std::lround(static_cast<double>(settings[leaf_size_option]) * snapshots_each),
          .learning_rate = settings.given(option::learning_rate).value_or(0.15),
          .feature_fraction = settings.given(feature_fraction_option).value_or(usual_fraction),
          .ridge = settings[leaf_ridge_option] * snapshots_each,
          .factors = features.factors()};
}

BoostingPlan plan_of(const Training& training, const Points& points, std::uint64_t seed) {
  const std::vector<std::int32_t> fold =
      draw_folds(training.cohort, training.patients, BoostingPlan::folds, Random(seed, Stream::early_stopping, 0));
  return {static_cast<std::size_t>(training.settings[rounds_option]),
          static_cast<std::size_t>(training.settings.given(option::patience).value_or(30)), take(fold, points.patient)};
}

std::string target_name(const BoostedModel& model, double horizon) {
  return model.outcome.empty() ? "death within " + format_duration(horizon) : model.outcome;
}

void require_enough_patients(const Points& points, const BinaryOutcomes& outcomes, const std::string& target) {
  for (const bool happened : {true, false}) {
    const auto is_of_class = [&](Row row) {
      return outcomes.weight[row] > 0 && (outcomes.happened[row] != 0) == happened;
    };
    const std::size_t count = take(points, rows_where(points.size(), is_of_class)).distinct_patients();
    if (count >= fewest_patients_a_class) continue;
    refuse(
        "trees need {} patients with {} and as many without, and there are {} {}. Choose another horizon, or fit a "
        "logistic model.",
        fewest_patients_a_class, target, count, happened ? "with" : "without");
  }
}

void warn_of_stop(const Boosting& boosting, const BoostingPlan& plan, const std::string& target,
                  const Context& context) {
  if (plan.patience == 0) {
    context.warn(
        "with --patience 0 nobody is held out, so the risks are not calibrated. Use recalibrate on other patients.");
  } else if (boosting.rounds == 0) {
    context.warn("no tree predicts {} in held-out patients, so everybody gets the same risk.", target);
  } else if (boosting.rounds + plan.patience > plan.most_rounds) {
    context.note("the trees for {} were still improving at the last of --rounds.", target);
  }
}

void add_importance(const Cells& key, const TreeFeatures& features, std::span<const double> gains, Table& table) {
  std::map<std::string_view, double> by_term;
  for (std::size_t f = 0; f < gains.size(); ++f) by_term[features.terms()[f]] += gains[f];
  std::vector<std::pair<std::string_view, double>> ranked(by_term.begin(), by_term.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& term) { return term.second; });
  const double total = std::reduce(gains.begin(), gains.end());
  for (const auto& [term, gain] : ranked) table.add_row(key, {{"term", term}, {"gain", gain}, {"share", gain / total}});
}

void add_tables(const TrainingSet& set, double horizon, const TreeFeatures& features, const Boosting& boosting,
                Results& results) {
  const Cells key{{"horizon", horizon}};
  Cells summary = set.summary(is_missing(horizon) ? infinity : horizon);
  summary.emplace_back("rounds", boosting.rounds);
  if (!boosting.losses.empty()) {
    summary.insert(summary.end(), {{"null_loss", boosting.losses.front()},
                                   {"loss", boosting.losses[boosting.rounds]},
                                   {"slope", boosting.correction.slope}});
  }
  results.table("summary").add_row(key, summary);
  add_importance(key, features, boosting.gains, results.table("importance"));
  for (std::size_t round = 0; round < boosting.losses.size(); ++round)
    results.table("learning").add_row(key, {{"round", round}, {"loss", boosting.losses[round]}});
}

Fit fit_boosted(const Training& training, const Context& context) {
  const BinaryTraining binary(training, Learning::trees, context);
  const TrainingSet& set = binary.set;
  const auto model = binary.start_model<BoostedModel>();
  const TreeFeatures features = model->features();
  if (features.size() == 0) refuse("trees need a term to split on. Give --terms such as 'age + history()'.");
  const FeatureRows x = features.of(set.designs.front(), set.points.at);
  const lightgbm::Bins bins(x, parameters_of(training.settings, features, set.points));
  const BoostingPlan plan = plan_of(training, set.points, context.seed);
  Results results;
  for (const double horizon : model->targets()) {
    BinaryOutcomes outcomes = binary_outcomes(set.outcomes, horizon);
    if (model->traits().updates() && !is_missing(horizon))
      outcomes = BinaryOutcomes::at_horizon_by_start(set.outcomes, set.points.at, horizon);
    require_enough_patients(set.points, outcomes, target_name(*model, horizon));
    Boosting boosting = boost_trees(x, bins, std::move(outcomes), plan, context);
    if (plan.patience > 0 || model->forests.empty())
      warn_of_stop(boosting, plan, target_name(*model, horizon), context);
    if (training.with_results) add_tables(set, horizon, features, boosting, results);
    model->forests.push_back(std::move(boosting.forest));
  }
  return {model, std::move(results)};
}

}  // namespace

Family boosted_family() {
  using enum TuningRange::Steps;
  return {.name = BoostedModel::family_name,
          .summary = "gradient-boosted trees for death within each of --horizons, or for the column --outcome",
          .options = combine({{&option::terms, &option::at, &option::max_age, &option::horizons, &option::outcome,
                               &rounds_option, &leaves_option, &option::learning_rate, &bins_option, &option::patience,
                               &leaf_size_option, &feature_fraction_option, &leaf_ridge_option},
                              option::of_tuning()}),
          .static_in_comparisons = false,
          .fit = fit_boosted,
          .load = BoostedModel::from_json,
          .tuning = {{{&leaves_option, 2, 64, 6, whole_ratios},
                      {&option::learning_rate, 0.02, 0.3, 0.15, ratios},
                      {&leaf_size_option, 5, 200, 20, whole_ratios},
                      {&feature_fraction_option, 0.2, 1, 0.8, even},
                      {&leaf_ridge_option, 0.1, 300, 20, ratios},
                      {.option = &bins_option, .steps = whole_ratios},
                      {.option = &rounds_option, .steps = whole_ratios}},
                     "brier"},
          .fewest_deaths = 50};
}

}  // namespace prognosa
