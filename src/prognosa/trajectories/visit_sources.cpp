#include "prognosa/trajectories/visit_sources.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/features/lab_matching.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

constexpr std::size_t folds = 5;

/// With this many for each coefficient, a death's leverage on its own risk is about 2%.
constexpr std::size_t deaths_per_coefficient = 50;

struct Answers {
  std::vector<double> values;
  Notes notes{0};
};

Answers answers_of(const Model& model, const ForecastRequest& request, double horizon) {
  const auto forecast = model.forecast(request);
  std::vector<double> hazards = cumulative_hazards_of(*forecast, std::span(&horizon, 1));
  forecast->notes.refuse_where([&](Row row) { return is_missing(hazards[row]); }, forecast->uncovered_note());
  return {model.traits().output == Output::score ? std::move(hazards) : to_risks(std::move(hazards)), forecast->notes};
}

void warn_of_absent(const Answers& answers, const Context& context) {
  const std::vector<Row> absent =
      rows_where(answers.values.size(), [&](Row row) { return answers.notes.refused(row); });
  if (absent.empty()) return;
  const std::string reason = answers.notes.column().text_at(absent.front());
  if (absent.size() == answers.values.size()) refuse("the model has no risk at any visit in the window: {}.", reason);
  context.warn("the model has no risk at {} of {}, which are left out. At the first, {}.",
               with_thousands(absent.size()), count_of(answers.values.size(), "visit"), reason);
}

bool was_trained_on(const Provenance& provenance, const Cohort& cohort, const Points& visits) {
  if (const auto training = provenance.training_patients(cohort))
    return std::ranges::any_of(visits.patient,
                               [&](Row patient) { return std::ranges::binary_search(*training, patient); });
  const Overlap overlap = provenance.overlap(cohort);
  return overlap != Overlap::held_out && overlap != Overlap::other_cohort;
}

/// The cohort with the weights and entries that the model was fitted with, and no others.
Cohort as_in_training(Cohort cohort, const Settings& settings) {
  const auto restore = [&](std::vector<double>& values, const Option<std::string>& option) {
    if (!settings.has(option)) values.clear();
    if (!settings.has(option) || !values.empty()) return;
    const Column& column = cohort.covariate(settings[option], option.name);
    if (column.is_text || !std::ranges::all_of(column.numbers, [](double value) { return value >= 0; }))
      refuse("{}: the model was fitted with --{} {}, which needs a number from 0 up for every patient.", cohort.file,
             option.name, column.name);
    values = column.numbers;
  };
  restore(cohort.weight, option::weight_column);
  restore(cohort.entry, option::entry_column);
  return cohort;
}

/// Replaces the values at the training patients' visits.
void refit_without_folds(const SavedModel& saved, const Cohort& cohort, const Points& visits, double horizon,
                         std::vector<double>& values, const Context& context) {
  const Family& family = find_family(saved.model->traits().family, FamilyUse::loading);
  const auto training = saved.provenance.training_patients(cohort);
  if (!training || family.fit == nullptr) {
    refuse("the model was fitted on some of these patients, so it remembers their deaths. {}",
           training ? "Give the model from before its recalibration, which can be refitted without them."
                    : "Give the whole cohort that it was fitted on, and pick patients with --where, so that it can be "
                      "refitted without them.");
  }

  if (saved.provenance.settings.values().contains(Provenance::stacked_in_study))
    refuse(
        "the model was fitted on these patients, and a study's ensemble cannot be refitted without them. Give one from "
        "'fit ensemble', or a member.");
  Settings settings = saved.provenance.settings;
  if (!family.finds_terms) settings.set(option::terms.name, saved.model->terms());
  const std::vector<std::int32_t> fold = draw_folds(cohort, *training, folds, Random(context.seed, Stream::folds, 0));
  const Cohort weighted = as_in_training(cohort, settings);
  const Context quiet{.seed = context.seed};
  Progress progress(context, "Refitting", folds);
  for (std::size_t f = 0; f < folds; ++f) {  // in turn, since each holds all its snapshots
    std::vector<Row> others = *training;
    std::erase_if(others, [&](Row patient) { return std::cmp_equal(fold[patient], f); });
    const std::vector<Row> rows =
        rows_where(visits.size(), [&](Row row) { return std::cmp_equal(fold[visits.patient[row]], f); });
    if (!rows.empty()) {
      const Fit fit =
          family.fit({.cohort = weighted, .patients = others, .settings = settings, .with_results = false}, quiet);
      const Answers answers = answers_of(*fit.model, {cohort, take(visits, rows), Purpose::validating, quiet}, horizon);
      for (std::size_t i = 0; i < rows.size(); ++i) values[rows[i]] = answers.values[i];
    }
    progress.step();
  }
}

VisitValues honest_values(const SavedModel& saved, const Cohort& cohort, const Points& visits, double horizon,
                          const Context& context) {
  Answers answers = answers_of(*saved.model, {cohort, visits, Purpose::evaluating, context}, horizon);
  warn_of_absent(answers, context);
  VisitValues given{std::move(answers.values), "The model shows no sign of having been fitted on these patients."};
  if (!was_trained_on(saved.provenance, cohort, visits)) return given;
  const auto coefficients = saved.model->coefficient_count();
  std::string remedy = fmt::format("their risks are out of fold, from {} refits", folds);
  if (coefficients && *coefficients * deaths_per_coefficient <= saved.provenance.deaths()) {
    remedy = fmt::format("with {} it cannot remember them, so its own risks are used",
                         count_of(*coefficients, "coefficient"));
  } else {
    const auto absent = std::ranges::count_if(given.values, is_missing);
    refit_without_folds(saved, cohort, visits, horizon, given.values, context);
    if (const auto more = std::ranges::count_if(given.values, is_missing) - absent; more > 0)
      context.warn("a level or gap that the other folds lack leaves {} without a risk.",
                   count_of(static_cast<std::size_t>(more), "visit"));
  }
  context.note("the model was fitted on these patients: {}.", remedy);
  given.method = fmt::format("The model was fitted on these patients: {}.", remedy);
  return given;
}

}  // namespace

VisitSource measured_visits(const Cohort& cohort, const std::string& name, const std::string& unit) {
  const Records& records = cohort.measurements;
  const Series* series = records.find(name);
  if (series == nullptr) {
    std::vector<std::string> known;
    for (const Series& other : records.series) known.push_back(other.name);
    if (!records.has_table())
      refuse("--measure {}: there is no measurements table beside {}. Give a cohort that holds it.", name, cohort.file);
    refuse("--measure: {} has no measurement '{}'.{}", records.file, name, suggest(name, known));
  }
  const Source source{.name = series->name,
                      .origin = Origin::measurements,
                      .unit = unit.empty() && !series->units.empty() ? series->units.front() : unit};
  const double factor = unit_factor(source, *series, records.file);
  return {.description = series->name,
          .unit = source.unit,
          .visits = {series->patient, series->time},
          .values =
              [series, factor](std::span<const Row> rows) {
                std::vector<double> values = take(series->value, rows);
                for (double& value : values) value *= factor;
                return VisitValues{std::move(values)};
              },
          .place = [series, &records](
                       Row row) { return describe_place(records.file, series->line[row]) + ", " + series->name; }};
}

VisitSource predicted_visits(const Cohort& cohort, const SavedModel& saved, double horizon, const Context& context) {
  const ModelTraits traits = saved.model->traits();
  if (!traits.updates() && traits.output == Output::fixed_horizons)
    refuse("the model has risks only from time {}, and none at later visits. Fit it --at visits.",
           traits.fitted_at.text());
  if (!traits.updates())
    context.warn("the model looks only at time {}, so no later record moves its risk. Fit it --at visits.",
                 traits.fitted_at.text());
  const auto all =
      std::make_shared<Points>(requested_points(cohort, all_rows(cohort.size()), {Times::Kind::visits, {}}));
  const auto values = [&, all, horizon](std::span<const Row> rows) {
    return honest_values(saved, cohort, take(*all, rows), horizon, context);
  };
  return {.description = fmt::format("{}{}", traits.output == Output::score ? "score" : "risk",
                                     is_missing(horizon) ? "" : " of death within " + format_duration(horizon)),
          .visits = *all,
          .values = values,
          .place = [&cohort, all](Row row) {
            return fmt::format("patient {} at day {:g}", cohort.ids[all->patient[row]], all->at[row]);
          }};
}

}  // namespace prognosa
