#include "prognosa/tasks/study.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/evaluation/cohort_tables.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/tuner.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/validation.h"

namespace prognosa {
namespace {

Settings settings_of(const StudyModel& model, const Settings& study) {
  OptionList inherited = model.family->options;
  if (model.family->static_in_comparisons) std::erase(inherited, &option::at);
  return with_trials_folder(model.settings.over(study.only(inherited)), study);
}

RecordsNeeded records_needed_in(const Study& study) {
  std::vector<Settings> all;
  for (const StudyModel& model : study.models) {
    if (model.family->finds_terms) return {};
    all.push_back(model.settings.over(study.settings));
  }
  RecordsNeeded needed = records_needed_by(all);
  needed.all_measurements |= study.settings.given(option::at).value_or(Times()).kind != Times::Kind::grid;
  return needed;
}

void require_used(const Study& study) {
  OptionList own = family_options();
  std::erase(own, &option::horizons);
  const Settings of_families = study.settings.only(own);
  for (const auto& given : of_families.values()) {
    const auto takes = [&](const StudyModel& model) {
      return find_option(model.family->options, given.first) != nullptr;
    };
    if (std::ranges::none_of(study.models, takes)) refuse("none of the models takes --{}. Take it out.", given.first);
  }
  for (const StudyModel& model : study.models) {
    if (model.settings.has(option::outcome) || study.settings.has(option::outcome))
      refuse("a study judges risks of death, so it takes no --outcome. Use fit.");
    if (model.settings.has(option::before_death))
      refuse("before-death picks the snapshots of the whole study. Move it to the top.");
  }
}

/// Runs `work` for each model, with its name before all that it says.
void for_each_model(const Study& study, const Context& context,
                    const std::function<void(std::size_t, const Context&)>& work) {
  parallel_in_order(study.models.size(), context, [&](std::size_t m, const Context& own) {
    const std::string& name = study.models[m].name;
    Context named = own;
    named.say = [&](Tone tone, const std::string& message) { own.say(tone, name + ": " + message); };
    try {
      work(m, named);
    } catch (const InputError& error) {
      refuse("{}: {}", name, error.what());
    }
  });
}

/// A model's place in the study: all that fitting it needs but the patients.
struct Recipe {
  const StudyModel& model;
  Settings settings;
  std::vector<std::string> set_aside;

  Fit fit(const Cohort& cohort, std::span<const Row> patients, bool with_results, const Context& context) const {
    return fit_tuned(*model.family,
                     {cohort, patients, settings, set_aside, !model.settings.has(option::terms), with_results},
                     context);
  }
};

std::vector<Recipe> recipes_of(const Study& study, const Validation& validation) {
  std::vector<std::string> set_aside = columns_named_by(study.settings);
  if (const auto column = validation.column()) set_aside.push_back(*column);
  std::vector<Recipe> recipes;
  for (const StudyModel& model : study.models)
    recipes.push_back({model, settings_of(model, study.settings), set_aside});
  return recipes;
}

/// Every fold keeps the times of the reported model, so that all are judged at the same ones.
Learner learner_of(Recipe recipe, const Model& reported) {
  const Times times = reported.traits().fitted_at;
  if (!recipe.settings.has(option::at) && times.kind == Times::Kind::grid) {
    recipe.settings.set(option::at.name, fmt::to_string(fmt::join(times.grid, ",")));
  }
  return {recipe.model.name, [recipe](const Cohort& cohort, std::span<const Row> patients, const Context& context) {
            return recipe.fit(cohort, patients, false, context).model;
          }};
}

ReportHeading heading_of(const Study& study, std::span<const Fit> fits, const Validation& validation,
                         const ScoringPlan& plan, const Context& context) {
  ReportHeading heading{study.title};
  for (std::size_t m = 0; m < fits.size(); ++m)
    heading.methods.emplace_back(study.models[m].name, describe_model(*fits[m].model));
  heading.methods.emplace_back("Validation", validation.description());
  describe_evaluation(plan, context.seed, heading);
  return heading;
}

}  // namespace

std::vector<OptionGroup> study_option_groups() {
  std::vector<OptionGroup> groups = model_option_groups();
  for (OptionGroup& group : groups) std::erase(group.options, &option::horizons);
  std::erase_if(groups, [](const OptionGroup& group) { return group.options.empty(); });
  groups.insert(groups.begin() + 1, {{"Validation", Validation::options()}, {"Evaluation", option::of_evaluation()}});
  groups.push_back(cohort_option_group(Weights::allowed));
  groups.push_back({"Output", {&option::report}});
  return groups;
}

std::vector<std::string_view> study_highlights() {
  return {"flow",     "cohort",         "averages|metrics", "average_differences|differences",
          "optimism", "classification", "cutoffs"};
}

Results run_study(const Study& study, const Reader& reader, const Context& context) {
  const Settings& settings = study.settings;
  const std::vector<double> horizons = settings[option::horizons];
  require_used(study);
  const Cohort cohort = load_cohort(reader, study.data, settings, Need::outcomes, context, records_needed_in(study));
  const auto is_costly = [](const StudyModel& model) { return !model.family->tuning.ranges.empty(); };
  const Validation validation(cohort, settings, std::ranges::any_of(study.models, is_costly), context);
  if (!cohort.weight.empty())
    context.note("the models are fitted with weights, and judged with every patient counting once.");
  const std::vector<Recipe> recipes = recipes_of(study, validation);
  std::vector<Fit> fits(recipes.size());
  Progress progress(context, "Fitting", fits.size());
  for_each_model(study, context, [&](std::size_t m, const Context& own) {
    fits[m] = recipes[m].fit(cohort, validation.training(), true, own);
    progress.step();
  });

  Results results{.tables = {flow_table(cohort), validation.cohort_table(cohort)}};
  Procedure procedure{.horizons = horizons, .plan = validation.scoring_plan(settings, context)};
  std::vector<Times> fitted_at;
  for (std::size_t m = 0; m < fits.size(); ++m) {
    fitted_at.push_back(fits[m].model->traits().fitted_at);
    procedure.learners.push_back(learner_of(recipes[m], *fits[m].model));
    for (const Table& table : fits[m].results.tables) {
      results.table(table.name == "summary" ? "models" : table.name).add_rows({{"model", study.models[m].name}}, table);
    }
  }
  procedure.times = settings.given(option::at).value_or(Times::covering(fitted_at));
  const TestSet test(cohort, validation.test(), procedure.times, horizons);
  std::vector<Predictions> predictions(fits.size());
  for_each_model(study, context, [&](std::size_t m, const Context& own) {
    predictions[m] = predictions_of(fits[m].model, study.models[m].name, test, {}, own);
    predictions[m].validation = validation.label();
  });
  validation.add_tables(test, predictions, procedure, results, context);
  add_report(settings, heading_of(study, fits, validation, procedure.plan, context), results);
  return results;
}

}  // namespace prognosa
