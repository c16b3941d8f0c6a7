#include "prognosa/models/panel/panel_family.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/models/binary_training.h"
#include "prognosa/models/cox/cox_family.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/panel/lab_trends.h"
#include "prognosa/models/panel/panel_tables.h"
#include "prognosa/models/regression.h"
#include "prognosa/stats/recalibration.h"

namespace prognosa {
namespace {

constexpr std::string_view family_name = "panel";
constexpr std::size_t most_models = 20'000'000;
constexpr std::size_t most_candidates = 1000;

const Option<std::int64_t> size_option{{"size", "N", "3", "How many labs a panel holds."},
                                       value::whole_number(1, widest_panel)};
const Option<std::int64_t> top_option{{"top", "N", "10", "How many panels to list at each horizon."},
                                      value::whole_number(1, 100'000)};
const Option<Condition> select_option{
    {"select", "COLUMN=VALUE", "",
     "Rank panels on these patients, and fit them to the others. By default, a random third."},
    Condition::parse};

/// The training visits, on their two sides.
struct Split {
  Split(const Training& training, const Times& times, const Context& context)
      : points(points_from_entry(training, times, context)),
        outcomes(outcomes_of(training.cohort, points)),
        is_selecting(training.cohort.size()) {
    const Cohort& cohort = training.cohort;
    if (const auto condition = training.settings.given(select_option)) {
      for (const Row patient : cohort.require_matching(*condition, select_option.name)) is_selecting[patient] = true;
    } else {
      const std::vector<std::int32_t> third =
          draw_folds(cohort, training.patients, 3, Random(context.seed, Stream::selection, 0));
      for (const Row patient : training.patients) is_selecting[patient] = third[patient] == 0;
    }
    selecting = rows_where(points.size(), [&](Row row) { return is_selecting[points.patient[row]]; });
    fitting = other_rows(selecting, points.size());
    if (selecting.empty() || fitting.empty()) {
      refuse(
          "no visit is left to {} panels on. Check --select, and that {} has measurements before each patient's time.",
          fitting.empty() ? "fit" : "rank", cohort.file);
    }
  }

  Points points;
  Outcomes outcomes;
  std::vector<bool> is_selecting;  ///< By patient.
  std::vector<Row> fitting;
  std::vector<Row> selecting;
};

void require_searchable(std::size_t candidates, std::size_t size, std::size_t horizons, const Context& context) {
  if (candidates < size)
    refuse("--size is {}, and there are only {}. Give a smaller --size, or more --terms.", size,
           count_of(candidates, "candidate"));
  double models = 0;
  for (std::size_t smaller = 1; smaller <= size; ++smaller)
    models += count_panels(candidates, smaller) * static_cast<double>(horizons);
  if (models > most_models || candidates > most_candidates) {
    refuse(
        "{} candidates make {:.3g} models, and the limits are {} and {}. Give a smaller --size, or fewer --terms or "
        "--horizons.",
        candidates, models, with_thousands(most_candidates), with_thousands(most_models));
  }
  context.note("searching {} of {} out of {}, at {}.",
               count_of(static_cast<std::size_t>(count_panels(candidates, size)), "panel"), size,
               count_of(candidates, "candidate"), count_of(horizons, "horizon"));
}

void require_both_classes(const PanelData& data, std::span<const double> horizons) {
  for (std::size_t h = 0; h < horizons.size(); ++h) {
    for (const PanelVisits* side : {&data.fitting, &data.selecting}) {
      if (side->classes[h].has_both()) continue;
      refuse(
          "nobody {} the horizon {} among the patients that panels are {} on. Change --horizons, --select or any "
          "--before-death.",
          side->classes[h].deaths.size() == 0 ? "dies within" : "is known to live past", format_duration(horizons[h]),
          side == &data.fitting ? "fitted" : "ranked");
    }
  }
}

/// The search's equations, on the set's centred columns.
LogisticModel balanced_model(const Contender& chosen, const CandidateLabs& labs, const TrainingSet& set,
                             const Times& times, std::vector<double> horizons) {
  LogisticModel model(set.predictors, times);
  model.family = family_name;
  model.horizons = std::move(horizons);
  model.is_score = true;
  for (const PanelCoefficients& standardised : chosen.equations) {
    std::vector<double> coefficients{standardised[0]};
    for (std::size_t j = 0; j < chosen.panel.size(); ++j) {
      const Standardisation& scale = labs.scales[chosen.panel[j]];
      coefficients.push_back(standardised[j + 1] / scale.sd);
      coefficients[0] += coefficients.back() * (set.columns()[j].centre - scale.mean);
    }
    model.equations.push_back({std::move(coefficients)});
  }
  return model;
}

void turn_into_risks(const TrainingSet& set, LogisticModel& model) {
  model.is_score = false;
  parallel_for(model.horizons.size(), [&](std::size_t h) {
    std::vector<double>& coefficients = model.equations[h].coefficients;
    const std::vector<double> centred = set.designs.front().linear_predictor(std::span(coefficients).subspan(1));
    const BinaryOutcomes outcomes = binary_outcomes(set.outcomes, model.horizons[h]);
    Correction correction = fit_correction(centred, outcomes, true);
    if (!correction.converged) correction = fit_correction(centred, outcomes, false);  // the score parts the classes
    for (double& coefficient : coefficients) coefficient *= correction.slope;
    coefficients[0] = correction.intercept;
  });
}

/// The chosen panel as the search fitted it, beside a Cox model of the same labs at the same visits.
HeldOut held_out_of(const Training& training, const Split& split, const TrainingSet& set, const LogisticModel& balanced,
                    double max_age, const Context& context) {
  HeldOut held_out{take(set.points, rows_where(set.points.size(),
                                               [&](Row row) { return split.is_selecting[set.points.patient[row]]; })),
                   {{std::string(family_name), std::make_shared<LogisticModel>(balanced)}},
                   "used to choose"};
  Settings settings = training.settings.only({&option::at}).over({{"at", "visits"}, {"terms", balanced.terms()}});
  if (max_age < infinity) settings.set(option::max_age.name, fmt::to_string(max_age));
  std::vector<Row> patients(training.patients.begin(), training.patients.end());
  std::erase_if(patients, [&](Row patient) { return split.is_selecting[patient]; });
  try {
    held_out.models.emplace_back(
        "cox",
        cox_family()
            .fit({.cohort = training.cohort, .patients = patients, .settings = settings, .with_results = false}, {})
            .model);
  } catch (const InputError& error) {
    context.warn("there is no Cox model to compare with: {}", error.what());
  }
  return held_out;
}

Fit fit_panel_family(const Training& training, const Context& context) {
  const Cohort& cohort = training.cohort;
  const Settings& settings = training.settings;
  const std::vector<double> horizons = settings[option::horizons];
  const auto size = static_cast<std::size_t>(settings[size_option]);
  if (!cohort.weight.empty()) refuse("the search for a panel takes no --weight-column. Take it out, or fit logistic.");
  const Times times = settings.given(option::at).value_or(Times{Times::Kind::visits, {}});
  const double max_age = settings.given(option::max_age).value_or(times.kind == Times::Kind::visits ? 0 : infinity);

  const Split split(training, times, context);
  const CandidateLabs labs(training, split.points, split.fitting, max_age, context);
  require_searchable(labs.labels.size(), size, horizons.size(), context);
  const PanelData data{{labs.values, labs.scales, split.outcomes, split.fitting, horizons},
                       {labs.values, labs.scales, split.outcomes, split.selecting, horizons}};
  require_both_classes(data, horizons);
  PanelSearch search(data, size, context);
  const PanelChoice choice = choose_panel(data, search, size);
  if (choice.contenders.empty())
    refuse(
        "no panel has complete visits of both deaths and the living at every horizon. Give a smaller --size, or a "
        "--max-age.");
  const Contender& chosen = choice.contenders[choice.chosen];
  if (choice.chosen > 0) {
    context.note("{} has the best mean rank, but {} does better on their common visits or has far more, and is chosen.",
                 labs.text(choice.contenders.front().panel), labs.text(chosen.panel));
  }

  // The saved model takes each lab's latest value, since a patient's last record need not hold them all.
  Terms terms = Terms::resolve(
      {.formula = labs.formula(chosen.panel), .max_age = settings.given(option::max_age).value_or(infinity)}, cohort);
  TrainingSet set =
      make_training_set(training, std::move(terms), take(split.points, labs.complete_rows(chosen.panel)), context);
  set.dropped = split.points.size() - set.points.size();
  if (set.dropped > 3 * set.points.size()) {
    context.warn(
        "the chosen panel is complete at only {} of the {} visits, and may have won by chance. Leave rare labs out of "
        "--terms.",
        with_thousands(set.points.size()), with_thousands(split.points.size()));
  }
  const LogisticModel balanced = balanced_model(chosen, labs, set, times, horizons);
  auto model = std::make_shared<LogisticModel>(balanced);
  if (cohort.before_death < infinity || cohort.all_died()) {
    context.warn(
        "the model is fitted to decedents alone, so it gives a score and no risk. 'prognosa recalibrate' on a cohort "
        "with the living gives it risks.");
  } else {
    turn_into_risks(set, *model);
  }
  if (!training.with_results) return {model};

  Results results;
  results.table("summary").add_row(set.summary(),
                                   {{"candidates", labs.labels.size()}, {"terms", labs.text(chosen.panel)}});
  add_search_tables(search, labs, horizons, size, static_cast<std::size_t>(settings[top_option]), results);
  results.tables.push_back(choice_table(choice, labs));
  results.tables.push_back(equations_table(*model, balanced));
  for (const std::uint16_t c : chosen.panel) {
    add_lab_trend(labs.labels[c], *labs.values[c], split.points, split.outcomes,
                  cohort.before_death < infinity ? cohort.before_death : days_per_year, results);
  }
  return {model, std::move(results), held_out_of(training, split, set, balanced, max_age, context)};
}

}  // namespace

Family panel_family() {
  return {.name = family_name,
          .summary = "the best few labs of all their combinations, as a logistic model for each of --horizons",
          .options = {&option::terms, &option::at, &option::max_age, &option::horizons, &size_option, &top_option,
                      &select_option, &option::before_death},
          .static_in_comparisons = false,
          .fit = fit_panel_family,
          .load = LogisticModel::from_json,
          .finds_terms = true,
          .fewest_deaths = 50};
}

}  // namespace prognosa
