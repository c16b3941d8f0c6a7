#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/prediction_tables.h"
#include "prognosa/models/what_if.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::vector<double>> quantiles_option{
    {"quantiles", "RISKS", "",
     "Give the time by which the risk reaches each of these: 0.1,0.5,0.9 are the worst case, median and best case."},
    [](std::string_view text) {
      std::vector<double> risks;
      for (const std::string& item : value::list(text)) risks.push_back(value::fraction(item));
      return risks;
    }};
const Option<IntervalScale> interval_option{
    {"interval", "log|log-log", "log-log", "The scale of a Cox or landmark model's intervals: survfit's conf.type."},
    value::choice<IntervalScale>({"log", "log-log"})};

const Option<std::vector<Change>> what_if_option{
    {"what-if", "CHANGES", "",
     "Give the risks after these changes too: albumin=3.5,age+=5,chemo+=2. They are associations, not effects."},
    Change::parse_list};

void add_what_if(const Model& model, const Cohort& cohort, const Points& points, const std::vector<double>& horizons,
                 const Settings& settings, Results& results, const Context& context) {
  const auto table_of = [&](std::span<const Change> changes) {
    const Scenario scenario = Scenario::make(model, cohort, points, changes);
    const Context quiet;
    return what_if_table(
        results.at("predictions"),
        PredictionTables(model, scenario.cohort, scenario.points, quiet).risks(horizons, settings[interval_option]));
  };
  const std::vector<Change> changes = settings[what_if_option];
  Table table = table_of(changes);
  const bool has_none = std::ranges::all_of(table.at("difference").numbers, is_missing);
  if (has_none) context.warn("no row has both risks. The notes of what_if say why.");
  for (std::size_t c = 0; c < changes.size() && !has_none; ++c) {
    const Table alone = changes.size() == 1 ? table : table_of(std::span(changes).subspan(c, 1));
    const std::vector<double>& differences = alone.at("difference").numbers;
    if (std::ranges::none_of(differences, [](double difference) { return std::abs(difference) > 0; }))
      context.warn("--what-if: {} changes no risk by itself. The model does not use it, or it was so already.",
                   changes[c].name);
  }
  results.tables.push_back(std::move(table));
  results.remarks.emplace_back(
      "The what-if shows the risk of patients who had such a record. It is an association, and not the effect of a "
      "treatment.");
}

Results predict(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  if (settings.has(what_if_option) && (settings.has(quantiles_option) || settings.has(option::restricted_mean)))
    refuse("--what-if gives risks alone. Ask for --quantiles and --restricted-mean without it.");
  const SavedModel saved = load_model(request.reader, request.arguments[0]);
  const ModelTraits traits = saved.model->traits();
  std::vector<double> horizons = settings.given(option::horizons).value_or(traits.horizons);
  if (horizons.empty() && settings.has(what_if_option)) horizons = parse_horizons("1m:12m:1m");
  if (horizons.empty() && !settings.has(quantiles_option) && !settings.has(option::restricted_mean))
    settings.text(option::horizons);
  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::covariates_only, context);
  const Times times =
      settings.given(option::at).value_or(traits.updates() ? Times{Times::Kind::last, {}} : traits.fitted_at);
  const Points points = requested_points(cohort, all_rows(cohort.size()), times);
  if (const std::size_t absent = cohort.size() - points.distinct_patients(); absent > 0) {
    context.warn("{} of the patients have no visit from time 0 on, and so no row.", absent);
  }
  Results results;
  const PredictionTables make(*saved.model, cohort, points, context);
  if (!horizons.empty()) results.tables.push_back(make.risks(horizons, settings[interval_option]));
  if (settings.has(what_if_option)) add_what_if(*saved.model, cohort, points, horizons, settings, results, context);
  if (const auto risks = settings.given(quantiles_option)) results.tables.push_back(make.quantiles(*risks));
  if (const auto spans = settings.given(option::restricted_mean))
    results.tables.push_back(make.restricted_means(*spans));
  return results;
}

}  // namespace

Task predict_task() {
  return {.name = "predict",
          .arguments = "FILE DATA",
          .summary = "Give each patient's risk of death within each horizon",
          .details =
              "A model that updates predicts at each patient's latest record (--at last), and a static one at its own "
              "time. "
              "Where there is no honest risk, the note says why.",
          .examples = {"predict dynamic.model today/ --horizons 1m,3m,6m",
                       "predict dynamic.model cohort/ --horizons 3m --at visits --out risks/",
                       "predict static.model today/ --quantiles 0.1,0.5,0.9 --restricted-mean 1y"},
          .option_groups = {{"Predictions",
                             {&option::horizons, &option::at, &quantiles_option, &option::restricted_mean,
                              &interval_option, &what_if_option}},
                            cohort_option_group()},
          .highlights = {"what_if|predictions", "quantiles", "restricted_means"},
          .run = predict};
}

}  // namespace prognosa
