#include <algorithm>

#include "prognosa/explanation/explanations.h"
#include "prognosa/features/snapshot_table.h"
#include "prognosa/models/model_file.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::int64_t> draws_option{
    {"draws", "N", "16",
     "How many draws estimate the contributions of a model that has no exact ones. 0 gives no contributions."},
    value::whole_number(0, 10'000)};

/// A row for each patient and term, with each patient's largest first.
Table contribution_table(const SwappedInputs& swapped, double horizon, const Breakdown& parts) {
  std::vector<Row> rows;
  Column terms = text_column("term", {}, parts.terms);
  Column values = number_column("contribution", {});
  Column errors = number_column("se", {});
  for (Row row = 0; row < swapped.points.size(); ++row) {
    std::vector<Row> order = all_rows(parts.terms.size());
    std::ranges::stable_sort(order, std::greater(), [&](Row term) {
      return is_missing(parts.values(row, term)) ? 0 : std::abs(parts.values(row, term));
    });
    for (const Row term : order) {
      rows.push_back(row);
      terms.codes.push_back(static_cast<std::int32_t>(term));
      values.numbers.push_back(parts.values(row, term));
      errors.numbers.push_back(parts.errors.rows() == 0 ? 0 : parts.errors(row, term));
    }
  }
  Table table = point_columns("contributions", swapped.cohort, take(swapped.points, rows));
  const bool is_score = swapped.model->traits().output == Output::score;
  table.columns.insert(
      table.columns.end(),
      {number_column("horizon", std::vector(rows.size(), horizon)),
       number_column(is_score ? "score" : "risk", take(swapped.risks({}, std::span(&horizon, 1)), rows)), terms, values,
       errors, text_column("scale", std::vector(rows.size(), 0), {std::string(parts.scale)})});
  return table;
}

void add_contributions(const std::shared_ptr<const Model>& model, const Cohort& cohort, double at,
                       std::span<const double> horizons, std::size_t draws, Results& results, const Context& context) {
  const Points asked = requested_points(cohort, all_rows(cohort.size()), {.grid = {at}});
  model->forecast({cohort, asked, Purpose::evaluating, context});  // for its checks of the whole cohort
  const Points points = points_with_risks(*model, cohort, asked, horizons);
  if (points.size() == 0)
    refuse("nobody has a risk at {} for all of --horizons. 'prognosa predict' says why.", format_duration(at));
  if (points.size() < asked.size())
    context.note("{} of the patients have no risk at {}, and so no contributions.", asked.size() - points.size(),
                 format_duration(at));
  const SwappedInputs swapped(model, cohort, points);
  for (const double horizon : draws == 0 ? std::span<const double>() : horizons)
    results.table("contributions")
        .add_rows({}, contribution_table(swapped, horizon,
                                         contributions(swapped, horizon, std::max<std::size_t>(draws, 2), context)));
}

Results explain(const Request& request, const Context& context) {
  const Settings settings = request.settings.over({{"bootstrap", "200"}});
  const SavedModel saved = load_model(request.reader, request.arguments[0]);
  const ModelTraits traits = saved.model->traits();
  if (!traits.outcome.empty())
    refuse("{} predicts {}, and explain is for models of death by a horizon.", request.arguments[0], traits.outcome);
  const std::vector<double> horizons = horizons_for(saved.model.get(), settings);
  const Times times = settings.given(option::at)
                          .value_or(Times{.grid = {traits.fitted_at.grid.empty() ? 0 : traits.fitted_at.grid.front()}});
  if (times.kind != Times::Kind::grid) refuse("--at: patients are compared at one time, so give times such as 0,6m.");
  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::covariates_only, context);
  if (const Overlap overlap = saved.provenance.overlap(cohort); overlap == Overlap::all || overlap == Overlap::part)
    context.warn(
        "the model was fitted on these patients, so importance rewards what it has learned by heart. Hold patients out "
        "with --where.");

  Results results;
  for (const double at : times.grid) {
    add_contributions(saved.model, cohort, at, horizons, static_cast<std::size_t>(settings[draws_option]), results,
                      context);
    add_cohort_explanations(saved.model, cohort, all_rows(cohort.size()), at, horizons,
                            static_cast<std::size_t>(settings[option::bootstrap]), {}, results, context);
  }
  results.remarks.emplace_back(
      "These show what the model does. They are not the effects of changing a patient's values.");
  add_report(
      settings,
      {"What drives the model",
       {{"Model", describe_model(*saved.model)}, {"Patients", std::string(name_of(saved.provenance.overlap(cohort)))}}},
      results);
  return results;
}

}  // namespace

Task explain_task() {
  return {.name = "explain",
          .arguments = "FILE DATA",
          .summary = "Show what drives any model: importance, effect curves, and each patient's contributions",
          .details =
              "Give patients that the model was not fitted to. The default --at is the model's first time, and "
              "--bootstrap is 200.",
          .examples = {"explain trees.model cohort/ --where split=test --report drivers.html",
                       "explain dynamic.model today/ --horizons 6m --at 3m --out tables/"},
          .option_groups = {{"Explanations", {&option::horizons, &option::at, &option::bootstrap, &draws_option}},
                            cohort_option_group(),
                            {"Output", {&option::report, &option::min_count}}},
          .highlights = {"permutation_importance|contributions"},
          .run = explain};
}

}  // namespace prognosa
