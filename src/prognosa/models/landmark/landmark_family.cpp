#include "prognosa/models/landmark/landmark_family.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/models/landmark/landmark_tables.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/partitioned_cohort.h"
#include "prognosa/models/regression.h"

namespace prognosa {
namespace {

struct Cuts {
  std::vector<double> times;
  bool automatic = false;
};

Cuts parse_cuts(std::string_view text) {
  if (same_name(trim(text), "none")) return {};
  if (same_name(trim(text), "auto")) return {parse_durations("1m,3m,6m,1y,2y"), true};
  Cuts cuts{parse_durations(text)};
  std::erase(cuts.times, 0.0);
  return cuts;
}

const Option<Cuts> periods_option{
    {"periods", "auto|none|TIMES", "auto",
     "Fit these periods after a snapshot apart, so that an effect can fade. none is the published model."},
    parse_cuts};
const Option<std::int64_t> basis_size_option{
    {"basis-size", "N", "4", "How many basis functions a varying effect has, beside its constant."},
    value::whole_number(2, EffectLayout::largest_basis)};
const Option<double> until_option{
    {"until", "DURATION", "", "Where visits, or a grid picked from the data, stop. By default, while deaths allow."},
    parse_positive_duration};
const Option<double> stratum_width_option{
    {"stratum-width", "DURATION", "1m", "With --at visits, the span of visits that share a baseline hazard."},
    parse_positive_duration};

/// A landmark that nobody reaches would stretch the basis, and the reach of the one before it, over times with no data.
std::vector<double> reached_times(const Training& training, std::vector<double> grid, const Context& context) {
  const auto is_reached = [&](double s) {
    return std::ranges::any_of(training.patients,
                               [&](Row patient) { return training.cohort.followed_past(patient, s); });
  };
  const auto unreached = std::ranges::partition_point(grid, is_reached);
  if (unreached == grid.begin() || unreached == grid.end()) return grid;
  context.warn("nobody is followed past {}, so the landmarks from there on are left out.", format_duration(*unreached));
  return {grid.begin(), unreached};
}

Landmarks choose_landmarks(const Training& training, const Context& context) {
  const Settings& settings = training.settings;
  const std::optional<Times> times = settings.given(option::at);
  const std::optional<double> until = settings.given(until_option);
  const bool at_visits = times && times->kind == Times::Kind::visits;
  if (!at_visits && settings.has(stratum_width_option)) refuse("--stratum-width is for --at visits. Take it out.");
  if (times && !at_visits) {
    if (until && times->kind == Times::Kind::grid && times->grid.back() > *until)
      refuse("--at goes past --until. Take one out.");
    if (times->kind == Times::Kind::last) snapshot_points(training.cohort, {}, *times);  // which refuses it
    return Landmarks::on_grid(reached_times(training, times->grid, context));
  }
  const double last = until.value_or(last_informative_time(training.cohort, training.patients));
  if (!at_visits) {
    Landmarks landmarks = Landmarks::on_grid(round_grid(last, 24));
    context.note("the landmarks are {}. Choose others with --at.", landmarks.times.text());
    return landmarks;
  }
  const double width = settings[stratum_width_option];
  if (until) return Landmarks::at_visits(width, *until);
  const double whole_strata = width * std::max(1.0, std::floor(last / width));
  context.note("visits are used up to {}, while deaths allow. Choose another end with --until.",
               format_duration(whole_strata));
  return Landmarks::at_visits(width, whole_strata);
}

void require_several_landmarks(const TrainingSet& set) {
  const std::vector<double>& at = set.points.at;
  if (std::ranges::adjacent_find(at, std::not_equal_to()) != at.end()) return;
  const Formula& formula = set.predictors.encoding.terms().formula();
  for (const Term& term : formula.terms) {
    if (!term.varying) continue;
    refuse("varying({}) needs snapshots at more than one landmark. Give several with --at, such as 0:12m:1m.",
           formula.label(term));
  }
}

std::vector<PeriodFit> fit_periods(PeriodFitter& fitter, Cuts cuts, double window, const Context& context) {
  if (!cuts.automatic && !cuts.times.empty() && cuts.times.back() >= window) {
    refuse("--periods must all end before --window, {}.", format_duration(window));
  }
  if (!cuts.automatic) return fitter.fit_between(cuts.times);
  std::erase_if(cuts.times, [&](double cut) { return cut >= window; });
  std::vector<PeriodFit> fits = fitter.fit_joining(cuts.times);
  std::vector<std::string> described;
  for (const PeriodFit& fit : fits) described.push_back(describe({fit.period.from, std::min(fit.period.to, window)}));
  if (fits.size() > 1) {
    context.note("effects are fitted apart for {} after a snapshot. Choose others with --periods.",
                 join(described, ", "));
  } else if (!cuts.times.empty()) {
    context.note("there are too few deaths to fit periods apart, so each effect holds for all of follow-up.");
  }
  return fits;
}

/// A basis with more functions than there are landmarks is expected to alias, and its effects are still estimated.
std::vector<bool> columns_without_estimate(const EffectLayout& layout, const Maximum& maximum) {
  std::vector<bool> aliased(layout.size());
  for (const IndexRange& coefficients : layout.of_column)
    aliased[coefficients.begin] = maximum.aliased[coefficients.begin];
  return aliased;
}

Fit fit_landmark(const Training& training, const Context& context) {
  const Settings& settings = training.settings;
  const double window = settings.given(option::window).value_or(infinity);
  Terms terms = resolve_terms(training);
  const PartitionedCohort* partitions = training.partitions;
  Landmarks landmarks =
      partitions == nullptr
          ? choose_landmarks(training, context)
          : choose_landmarks(
                {partitions->longest_followed(), all_rows(partitions->longest_followed().size()), settings}, context);
  TrainingSet set = partitions != nullptr
                        ? partitions->training_set(terms, landmarks.times, settings, context)
                        : make_training_set(training, std::move(terms),
                                            landmarks.snapshots(training.cohort, training.patients), context);
  require_several_landmarks(set);
  set.outcomes.strata = landmarks.starts.size();
  set.outcomes.stratum.resize(set.points.size());
  std::ranges::transform(set.points.at, set.outcomes.stratum.begin(),
                         [&](double s) { return static_cast<std::int32_t>(landmarks.stratum_of(s)); });

  auto model = std::make_shared<LandmarkModel>(set.predictors, std::move(landmarks), settings[basis_size_option]);
  const HazardMethod method(training, set, true, context);
  if (!method.penalty) require_enough_deaths(model->layout.size(), set, context);
  PeriodFitter fitter(set, *model, method, context);
  const std::vector<PeriodFit> fits = fit_periods(fitter, settings[periods_option], window, context);
  warn_of_aliased(columns_without_estimate(model->layout, fits.front().estimates), fitter.names(), context);
  std::vector<const HazardFit*> parts;
  for (const PeriodFit& fit : fits) {
    model->periods.push_back({fit.period.from, fit.parameters()});
    parts.push_back(&fit);
  }
  model->variance = joint_variance(set, parts);
  model->follow_up = longest_follow_up(set.outcomes);
  if (!training.with_results) return {model};
  return {.model = model,
          .results = landmark_tables(set, *model, fits),
          .covariances = landmark_covariances(set, *model, fits)};
}

}  // namespace

Family landmark_family() {
  return {.name = LandmarkModel::family_name,
          .summary = "Cox on snapshots stacked over time, which updates at every visit",
          .options = combine({option::of_terms(),
                              HazardMethod::options(),
                              {&periods_option, &basis_size_option, &until_option, &stratum_width_option}}),
          .static_in_comparisons = false,
          .fit = fit_landmark,
          .load = LandmarkModel::from_json,
          .fits_partitions = true};
}

}  // namespace prognosa
