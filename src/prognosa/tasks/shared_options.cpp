#include "prognosa/tasks/shared_options.h"

#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/features/formula.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/tasks/saving.h"

namespace prognosa {

std::vector<OptionGroup> model_option_groups() {
  const OptionList of_all{&option::terms, &option::at, &option::max_age};
  std::vector<OptionGroup> groups{{"Terms", of_all}};
  for (const OptionInfo* option : family_options()) {
    if (find_option(of_all, option->name) != nullptr) continue;
    std::vector<std::string> owners;
    for (const Family& family : families()) {
      if (find_option(family.options, option->name) != nullptr) owners.emplace_back(family.name);
    }
    const std::string title = "For " + join(owners, ", ");
    auto group = std::ranges::find(groups, title, &OptionGroup::title);
    (group == groups.end() ? groups.emplace_back(title) : *group).options.push_back(option);
  }
  return groups;
}

OptionGroup cohort_option_group(Weights weights) {
  return {"Cohort", combine({option::of_cohort(),
                             weights == Weights::allowed ? OptionList{&option::weight_column} : OptionList()})};
}

std::string describe_families() {
  std::string text = "Models:";
  for (const Family& family : families()) {
    if (family.fit != nullptr) text += fmt::format("\n  {:<16}{}", family.name, family.summary);
  }
  return text;
}

std::vector<std::string> columns_named_by(const Settings& settings) {
  std::vector<std::string> columns;
  if (const auto where = settings.given(option::where)) columns.push_back(where->column);
  if (const auto by = settings.given(option::by)) columns.push_back(*by);
  return columns;
}

Settings with_trials_folder(Settings settings, const Settings& outputs) {
  for (const Option<std::string>* output : {&option::output, &option::report, &option::out}) {
    if (!settings.has(option::tune) || settings.has(option::trials_folder) || !outputs.has(*output)) continue;
    settings.set(option::trials_folder.name, outputs[*output] + (output == &option::out ? "/.trials" : ".trials"));
  }
  return settings;
}

std::vector<double> horizons_for(const Model* model, const Settings& settings) {
  const std::vector<double> own = model == nullptr ? std::vector<double>() : model->traits().horizons;
  return own.empty() || is_missing(own.front()) || settings.has(option::horizons) ? settings[option::horizons] : own;
}

void add_report(const Settings& settings, const ReportHeading& heading, Results& results) {
  const auto path = settings.given(option::report);
  if (!path) return;
  results.files.push_back(
      {*path, html_report(results, heading, static_cast<std::size_t>(settings[option::min_count]))});
  results.remarks.push_back("Report: " + *path);
}

std::string describe_model(const Model& model) {
  const ModelTraits traits = model.traits();
  const Formula formula = Formula::parse(model.terms(), {});
  std::vector<std::string> terms;
  for (const Term& term : formula.terms) terms.push_back(formula.typed(term));
  return fmt::format("A {} model on {}, for snapshots at {}.", traits.family,
                     terms.empty() ? "no terms" : join_some(terms, " + ", 40), traits.fitted_at.text());
}

void describe_evaluation(const ScoringPlan& plan, std::uint64_t seed, ReportHeading& heading) {
  const std::optional<std::string>& censoring = plan.censoring;
  heading.methods.emplace_back("Censoring", censoring ? "Weights from a Cox model of censoring on " + *censoring + "."
                                                      : "Weights from the Kaplan-Meier curve of censoring.");
  const std::size_t resamples = plan.resamples;
  heading.methods.emplace_back(
      "Intervals", resamples == 0 ? "None were asked for."
                                  : fmt::format("95% percentile intervals from {} of the patients, with seed {}.",
                                                count_of(resamples, "resample"), seed));
}

}  // namespace prognosa
