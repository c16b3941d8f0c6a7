#include "prognosa/tasks/study_defaults.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/evaluation/automatic_plan.h"
#include "prognosa/models/ensemble/ensemble_model.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/suitable_families.h"
#include "prognosa/tasks/shared_options.h"

namespace prognosa {

std::vector<std::string> columns_set_aside(const Study& study, const Validation& validation) {
  std::vector<std::string> columns = columns_named_by(study.settings);
  if (const auto column = validation.column()) columns.push_back(*column);
  return columns;
}

void choose_validation(Study& study, const Cohort& cohort, const Context& context) {
  constexpr std::size_t most_patients = 5000;
  if (!study.models.empty() || cohort.size() > most_patients ||
      !study.settings.only(Validation::options()).values().empty())
    return;
  study.settings.set("folds", "5");
  context.note("chosen from the data: --folds 5");
}

void complete_study(Study& study, const Validation& validation, const Context& context) {
  Settings& settings = study.settings;
  const auto& [name, cohort, patients] = validation.training();
  const std::vector<Row> everybody = all_rows(cohort.size());
  const std::vector<std::string> set_aside = columns_set_aside(study, validation);
  const auto choose = [&](const OptionInfo& option, const std::string& text) {
    settings.set(option.name, text);
    context.note("chosen from the data: --{} \"{}\"", option.name, text);
  };
  const auto lacks_terms = [](const StudyModel& model) {
    return !model.settings.has(option::terms) && !model.family->finds_terms &&
           model.family->name != EnsembleModel::family_name;
  };
  const bool is_alone = study.models.size() == 1 && study.models.front().family->name == EnsembleModel::family_name &&
                        !study.models.front().settings.has(option::terms);
  const bool needs_terms = !settings.has(option::terms) &&
                           (study.models.empty() || is_alone || std::ranges::any_of(study.models, lacks_terms));
  if (!settings.has(option::horizons))
    choose(option::horizons, format_durations(choose_horizons(cohort, everybody, context)));
  if (!needs_terms && !study.models.empty()) return;

  if (!settings.has(option::at))
    choose(option::at, choose_times(cohort, everybody, settings[option::horizons].back()).text());
  if (needs_terms) choose(option::terms, choose_terms(cohort, patients, settings[option::at], set_aside, context));
  if (study.models.empty()) {
    for (const auto& [family, defaults, own] : suitable_families({cohort, patients, settings, set_aside}, context))
      study.models.push_back({std::string(family->name), family, own, defaults});
    if (study.models.size() > 1)
      study.models.push_back({std::string(EnsembleModel::family_name), &find_family(EnsembleModel::family_name)});
    settings = settings.over({{"metrics", "auc,ipa,brier,c_uno,oe_ratio,calibration_slope"}});
  }
  for (StudyModel& model : study.models) model.defaults.set(option::missing_values.name, "indicator");
}

}  // namespace prognosa
