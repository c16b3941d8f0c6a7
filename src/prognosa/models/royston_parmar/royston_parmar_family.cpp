#include "prognosa/models/royston_parmar/royston_parmar_family.h"

#include <algorithm>
#include <cmath>

#include "prognosa/models/covariance_table.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/regression.h"
#include "prognosa/models/royston_parmar/royston_parmar_model.h"
#include "prognosa/models/royston_parmar/royston_parmar_tables.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

enum class Criterion : std::uint8_t { aic, bic };
constexpr std::size_t most_searched = 5;

const Option<Scale> scale_option{
    {"scale", "hazard|odds|normal", "", "What the terms shift. By default all three are searched."}, parse_scale};
const Option<std::int64_t> knots_option{
    {"knots", "N", "", "How many interior knots, at centiles of the death times. By default 0 to 5 are searched."},
    value::whole_number(0, RisingSpline::most_knots - 2)};
const Option<std::vector<double>> knot_times_option{
    {"knot-times", "TIMES", "", "The interior knots by position, such as 1m,6m."}, parse_durations};
const Option<Criterion> criterion_option{{"criterion", "aic|bic", "aic", "What chooses among the models searched."},
                                         value::choice<Criterion>({"aic", "bic"})};

std::vector<std::vector<double>> knots_to_try(const Settings& settings, const Outcomes& outcomes) {
  std::vector<double> deaths =
      take(outcomes.time, rows_where(outcomes.size(), [&](Row row) { return outcomes.died[row] != 0; }));
  sort_values(deaths);
  const double first = deaths.front();
  const double last = deaths.back();
  for (double& time : deaths) time = std::log(time);

  if (const auto times = settings.given(knot_times_option)) {
    if (settings.has(knots_option)) refuse("--knots and --knot-times both place the knots. Give one.");
    std::vector<double> knots = centile_knots(deaths, 0);
    for (const double time : *times) knots.insert(knots.end() - 1, std::log(time));
    if (!are_spline_knots(knots)) {
      refuse("--knot-times must be at most {} times between the first death and the last, days {} and {}.",
             RisingSpline::most_knots - 2, first, last);
    }
    return {knots};
  }
  if (const auto count = settings.given(knots_option)) return {centile_knots(deaths, static_cast<std::size_t>(*count))};
  std::vector<std::vector<double>> all;
  for (std::size_t count = 0; count <= most_searched; ++count) all.push_back(centile_knots(deaths, count));
  return all;
}

[[noreturn]] void refuse_all(std::span<const Candidate> candidates, const Encoding& encoding) {
  const Candidate& first = candidates.front();
  if (first.estimates.runaway >= first.knots.size())
    require_maximum(first.estimates, coefficient_names(encoding, first.knots.size()));
  refuse("the model on the {} scale with {} interior knots cannot be used: {}. {}", name_of(first.scale),
         first.interior_knots(), first.fault,
         first.interior_knots() > 0 ? "Use fewer --knots, or leave the option out to search." : "Fit a Cox model.");
}

const Candidate& choose(std::span<const Candidate> candidates, const TrainingSet& set, Criterion criterion,
                        const Context& context) {
  const double cost = criterion == Criterion::aic ? 2 : std::log(static_cast<double>(set.outcomes.deaths()));
  const Candidate& best = *std::ranges::min_element(candidates, {}, [&](const Candidate& candidate) {
    return candidate.fault.empty() ? cost * static_cast<double>(candidate.estimates.estimated()) - 2 * candidate.loglik
                                   : infinity;
  });
  if (!best.fault.empty()) refuse_all(candidates, set.predictors.encoding);
  if (const auto faulty = std::ranges::count_if(candidates, [](const Candidate& c) { return !c.fault.empty(); });
      faulty > 0) {
    context.warn("{} of the {} models searched were passed over. The notes of 'candidates' say why.", faulty,
                 candidates.size());
  }
  return best;
}

Fit fit_royston_parmar(const Training& training, const Context& context) {
  const Settings& settings = training.settings;
  const Times times = settings.given(option::at).value_or(Times());
  Terms terms = resolve_terms(training);
  const TrainingSet set = make_training_set(training, std::move(terms),
                                            snapshot_points(training.cohort, training.patients, times), context);
  const Encoding& encoding = set.predictors.encoding;
  require_enough_deaths(coefficient_names(encoding, 0).size(), set, context);

  const bool robust = !times.is_single() || set.outcomes.has_sampling_weights();
  const bool is_plain = !robust && set.designs.size() == 1 && set.outcomes.weight.empty() && set.outcomes.entry.empty();
  const auto scale = settings.given(scale_option);
  const CandidatePlan plan{
      .scales = scale ? std::vector{*scale} : std::vector{Scale::hazard, Scale::odds, Scale::normal},
      .knots = knots_to_try(settings, set.outcomes),
      .robust = robust && training.with_results,
      .with_r2 = training.with_results && is_plain && varying_columns(encoding).empty()};
  std::vector<Candidate> candidates;
  CumulativeHazard cox;
  parallel_for(training.with_results ? 2 : 1, [&](std::size_t job) {
    if (job == 0) candidates = fit_candidates(set, plan);
    if (job == 1) cox = cox_baseline(set);
  });
  const Candidate& chosen = choose(candidates, set, settings[criterion_option], context);
  warn_of_aliased(chosen.estimates.aliased, coefficient_names(encoding, chosen.knots.size()), context);

  auto model = std::make_shared<RoystonParmarModel>(set.predictors, times);
  model->scale = chosen.scale;
  model->knots = chosen.knots;
  model->coefficients = chosen.estimates.coefficients;
  if (training.with_results) model->variance = chosen.estimates.variance;
  model->window = settings.given(option::window).value_or(infinity);
  model->follow_up = std::ranges::max(set.outcomes.time);
  if (!training.with_results) return {model};
  const std::vector<std::string> names = coefficient_names(encoding, chosen.knots.size());
  return {.model = model,
          .results = royston_parmar_tables(set, candidates, chosen, robust, cox),
          .covariances = {covariance_of(chosen.estimates, {names.begin() + std::ssize(chosen.knots), names.end()})}};
}

}  // namespace

Family royston_parmar_family() {
  return {
      .name = RoystonParmarModel::family_name,
      .summary = "a smooth survival curve from a spline in log time, on the hazard, odds or probit scale",
      .options = combine({option::of_terms(), {&scale_option, &knots_option, &knot_times_option, &criterion_option}}),
      .static_in_comparisons = true,
      .fit = fit_royston_parmar,
      .load = RoystonParmarModel::from_json};
}

}  // namespace prognosa
