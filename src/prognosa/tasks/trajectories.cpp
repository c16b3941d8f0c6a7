#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/base/random.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/features/terms.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/saving.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"
#include "prognosa/trajectories/care_tables.h"
#include "prognosa/trajectories/trajectory_figures.h"
#include "prognosa/trajectories/trajectory_file.h"
#include "prognosa/trajectories/trajectory_options.h"
#include "prognosa/trajectories/trajectory_tables.h"
#include "prognosa/trajectories/visit_sources.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

/// The request's settings over those that a saved model fixes.
Settings projecting_settings(const Settings& given, const TrajectoryModel& model, const Context& context) {
  const std::string file = given[own::saved];
  const Settings fixed =
      given.only(combine({own::of_curves(), {&own::fve, &own::clusters, &own::test_fraction, &option::output}}));
  for (const auto& [name, text] : fixed.values()) {
    const auto saved = model.settings.values().find(name);
    const bool is_span = name == own::horizon.name || name == own::window.name;
    if (saved == model.settings.values().end() ||
        (is_span ? parse_duration(saved->second) != parse_duration(text) : !same_name(saved->second, text)))
      refuse("{} is used as it is, so --{} {} has no effect. Take it out.", file, name, text);
  }
  if (given.has(own::model) == model.settings.has(own::measure)) {
    refuse("{} holds trajectories of {}.", file,
           given.has(own::model) ? "a measurement, so take --model out"
                                 : "a model's risks, so give that model with --model");
  }
  Settings settings = given.over(model.settings);
  if (settings[own::align] == Alignment::last && model.settings[own::align] == Alignment::death)
    context.warn(
        "{} counts back from death, so each latest visit is read as a last day. A cluster is then a likeness, and no "
        "prognosis.",
        file);
  return settings;
}

void require_sense(const Settings& settings) {
  if (settings.has(own::measure) == settings.has(own::model))
    refuse("trajectories follow --measure NAME, or else --model FILE. Give one of them.");
  const auto require_with = [&](const OptionInfo& option, const OptionInfo& needed) {
    if (settings.has(option) && !settings.has(needed))
      refuse("--{} is for --{}. Add that, or take it out.", option.name, needed.name);
  };
  require_with(own::horizon, own::model);
  require_with(own::outcomes_known, own::outcomes);
  for (const OptionInfo* option : OptionList{&option::missing_values, &own::impute, &own::imputations})
    require_with(*option, own::adjust);
  require_replaceable_output(settings);
}

double horizon_of(const Model& model, const Settings& settings) {
  const std::vector<double> horizons = model.traits().horizons;
  return horizons.size() == 1 ? settings.given(own::horizon).value_or(horizons.front()) : settings[own::horizon];
}

/// Care that raises the risk would then seem to follow from it.
void warn_of_circles(const Model& model, std::span<const CareOutcome> outcomes, const Context& context) {
  const std::vector<std::string> inputs = parse_expression(model.terms()).names();
  std::vector<std::string> circular;
  for (const CareOutcome& outcome : outcomes) {
    if (std::ranges::find_first_of(inputs, outcome.reads, same_name) != inputs.end()) circular.push_back(outcome.name);
  }
  if (circular.empty()) return;
  context.warn(
      "the model's terms hold what {} {} made from, so that care may have shaped the clusters. Fit it without them.",
      join(circular, ", "), circular.size() == 1 ? "is" : "are");
}

void require_like_training(const TrajectoryModel& model, const Trajectories& trajectories, const VisitSource& source) {
  const std::vector<double>& values = trajectories.seen.values;
  const Input input{.source = {.unit = model.unit}};
  const auto is_far = [&](double value) { return model.range.far_above(value) || model.range.far_below(value, input); };
  if (2 * std::ranges::count_if(values, is_far) > std::ssize(values))
    refuse("most values of {} are far outside the saved range, {}. Check their unit.", source.description,
           model.range.text(input));
}

std::vector<Row> rows_to_fit(std::size_t count, const Settings& settings, std::uint64_t seed) {
  std::vector<Row> rows = all_rows(count);
  Random(seed, Stream::split, 0).shuffle(rows);
  rows.resize(count - static_cast<std::size_t>(
                          std::lround(settings.given(own::test_fraction).value_or(0) * static_cast<double>(count))));
  std::ranges::sort(rows);
  return rows;
}

ReportHeading heading_of(const Placement& placed, const VisitSource& source, const Model* predictor,
                         std::span<const CareOutcome> outcomes) {
  const Settings& settings = placed.settings;
  ReportHeading heading{fmt::format("Trajectories of {}", source.description)};
  if (predictor != nullptr) heading.methods.emplace_back("Model", describe_model(*predictor));
  if (!placed.trajectories.method.empty()) heading.methods.emplace_back("Risks", placed.trajectories.method);
  heading.methods.emplace_back(
      "Trajectories", fmt::format("Functional principal components by PACE{}, then a Gaussian mixture of their scores. "
                                  "Clusters are ordered by their mean curve, with {} values as worse.",
                                  settings[own::transform] == Transform::none
                                      ? ""
                                      : fmt::format(" on the {} scale", settings.text(own::transform)),
                                  settings.text(own::worse)));
  for (const CareOutcome& outcome : outcomes)
    heading.methods.emplace_back(outcome.name, "Yes where " + outcome.definition);
  if (const auto terms = settings.given(own::adjust)) {
    const std::string gaps = settings.has(own::impute)
                                 ? fmt::format("impute {}, and indicator for the rest", settings.text(own::impute))
                                 : std::string(settings.text(option::missing_values));
    heading.methods.emplace_back(
        "Adjustment",
        fmt::format("Logistic regressions on {}, at the start of the window. Missing values: {}.", *terms, gaps));
  }
  heading.shows_patients = settings[own::draw_patients] > 0;
  return heading;
}

void add_tables(const Placement& placed, const VisitSource& source, bool is_risk, Results& results,
                const Context& context) {
  const Settings& settings = placed.settings;
  add_trajectory_tables(placed, source.description, results);
  if (is_risk || settings.has(own::threshold))
    results.tables.push_back(unforeseen(placed, settings.given(own::threshold).value_or(0.1)));
  add_cluster_figures(placed, results);
  if (settings[own::patient_curves]) results.tables.push_back(patient_curves(placed, all_rows(placed.size())));
  if (const auto count = static_cast<std::size_t>(settings[own::draw_patients]); count > 0)
    add_drawn_patients(placed, count, context.seed, results);
}

Results trajectories(const Request& request, const Context& context) {
  std::optional<TrajectoryModel> model;
  if (const auto file = request.settings.given(own::saved)) model = read_trajectory_file(*file);
  Settings settings = model ? projecting_settings(request.settings, *model, context) : request.settings;
  require_sense(settings);
  const SavedModel predictor =
      settings.has(own::model) ? load_model(request.reader, settings[own::model]) : SavedModel();
  const double horizon = predictor.model ? horizon_of(*predictor.model, settings) : missing;
  const std::string digest = predictor.model ? digest_of(predictor.model->to_json().dump()) : "";
  if (model && model->predictor != digest)
    refuse("{} holds trajectories of another model's risks. Give that one to --model, or fit them again.",
           settings[own::saved]);
  if (!is_missing(horizon)) settings.set(own::horizon.name, fmt::format("{}d", horizon));

  // Everybody is loaded, since those that --where leaves out may be needed to refit the model.
  OptionList loading = option::of_cohort();
  std::erase(loading, &option::where);
  const Need need =
      settings[own::align] == Alignment::death || settings.has(own::status) ? Need::outcomes : Need::covariates_only;
  const Cohort cohort = load_cohort(request.reader, request.arguments[0], settings.only(loading), need, context);
  const auto where = settings.given(option::where);
  const VisitSource source = predictor.model
                                 ? predicted_visits(cohort, predictor, horizon, context)
                                 : measured_visits(cohort, settings[own::measure], model ? model->unit : "");
  const Trajectories found = Trajectories::gather(
      cohort, where ? cohort.require_matching(*where, option::where.name) : all_rows(cohort.size()), source, settings,
      context);
  const std::vector<CareOutcome> outcomes = read_care_outcomes(cohort, found.ends.patient, settings, context);
  if (predictor.model) warn_of_circles(*predictor.model, outcomes, context);

  if (found.size() < fewest_summarised && settings.has(option::report) && settings[own::draw_patients] == 0)
    refuse("a report on {} would show their own values. Add --draw-patients if that is wanted.",
           count_of(found.size(), "patient"));

  Results results{.tables = {found.flow}};
  const std::vector<Row> fitted = model ? std::vector<Row>() : rows_to_fit(found.size(), settings, context.seed);
  if (model) {
    require_like_training(*model, found, source);
  } else {
    model = TrajectoryModel::fit(found, fitted, settings, results, context);
    model->unit = source.unit;
    model->predictor = digest;
  }
  const Placement placed{cohort, settings, found, *model, fitted};
  add_tables(placed, source, predictor.model && predictor.model->traits().output != Output::score, results, context);
  add_care_tables(placed, outcomes, results, context);
  if (const auto path = settings.given(option::output)) {
    results.files.push_back({*path, trajectory_file_text(*model)});
    results.remarks.push_back("Trajectory model: " + *path);
  }
  add_report(settings, heading_of(placed, source, predictor.model.get(), outcomes), results);
  return results;
}

}  // namespace

Task trajectories_task() {
  return {
      .name = "trajectories",
      .arguments = "DATA",
      .summary = "Find the kinds of course that a risk or measurement takes before death, and the care that each got",
      .details =
          "Of two clusters, the one of higher risk is predictable, and the other unpredictable. Odds ratios set the "
          "first against the second.",
      .examples = {"trajectories cohort/ --model boosted.model --outcomes hospice,icu_30d --adjust \"age + sex\" "
                   "--report report.html",
                   "trajectories cohort/ --measure albumin --worse low -o albumin.json",
                   "trajectories others/ --using albumin.json"},
      .option_groups = {{"Curves", combine({{&own::measure, &own::model}, own::of_curves(), {&own::align}})},
                        {"Patients", {&own::min_visits, &own::min_year_visits, &own::include, &own::status}},
                        {"Clusters", {&own::fve, &own::clusters, &own::test_fraction, &own::saved, &own::threshold}},
                        {"Care",
                         {&own::outcomes, &own::outcomes_known, &own::adjust, &option::missing_values, &own::impute,
                          &own::imputations}},
                        cohort_option_group(),
                        {"Output",
                         {&option::output, &option::report, &option::min_count, &own::patient_curves,
                          &own::draw_patients}}},
      .highlights = {"flow", "summary", "components", "mixtures", "clusters", "unforeseen", "outcomes"},
      .run = trajectories};
}

}  // namespace prognosa
