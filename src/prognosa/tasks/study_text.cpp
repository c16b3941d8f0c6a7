#include "prognosa/tasks/study_text.h"

#include <algorithm>

#include "prognosa/base/dates.h"
#include "prognosa/base/version.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/report/checklist.h"
#include "prognosa/tasks/shared_options.h"

namespace prognosa {
namespace {

/// With commas, and "and" before the last.
std::string in_words(std::vector<std::string> items) {
  if (items.size() < 2) return join(items, "");
  const std::string last = std::move(items.back());
  items.pop_back();
  return join(items, ", ") + " and " + last;
}

std::string durations_in_words(std::span<const double> days) {
  constexpr std::size_t most_listed = 6;
  if (days.size() > most_listed)
    return fmt::format("{} times from {} to {}", days.size(), spell_duration(days.front()),
                       spell_duration(days.back()));
  std::vector<std::string> spelt;
  for (const double one : days) spelt.push_back(spell_duration(one));
  return in_words(std::move(spelt));
}

std::string describe_gaps(const StudyFits& fits) {
  std::map<std::string, std::vector<std::string>> by_rule;
  for (const StudyFits::Entry& entry : fits.entries) {
    constexpr std::array rules{"left out", "kept with indicators", "kept by multiple imputation"};
    const bool takes_rule = find_option(entry.family->options, option::missing_values.name) != nullptr;
    const bool is_network = takes_rule && !entry.family->tuning.ranges.empty();
    const MissingValues rule = entry.settings.given(option::missing_values)
                                   .value_or(is_network ? MissingValues::indicator : MissingValues::drop);
    if (entry.reported.results.find("weights") != nullptr) continue;
    by_rule[takes_rule || entry.family->finds_terms ? rules.at(static_cast<std::size_t>(rule)) : "kept as they were"]
        .push_back(entry.name);
  }
  std::vector<std::string> parts;
  for (const auto& [rule, names] : by_rule) parts.push_back(fmt::format("{} for {}", rule, in_words(names)));
  return parts.empty() ? "Each stacked model dealt with missing values in its own way."
                       : fmt::format("Incomplete snapshots were {}.", join(parts, "; "));
}

std::string describe_fitting(const StudyFits& fits) {
  std::vector<std::string> names;
  std::string details;
  for (const StudyFits::Entry& entry : fits.entries) {
    names.push_back(entry.name == entry.family->name ? entry.name
                                                     : fmt::format("{} ({})", entry.name, entry.family->name));
    const auto penalty = entry.settings.values().find("penalty");
    if (penalty != entry.settings.values().end() && penalty->second != "none")
      details += fmt::format(" {} had a {} penalty.", entry.name, penalty->second);
    if (entry.settings.has(option::tune))
      details += fmt::format(" {} was tuned in {} trials of five-fold cross-validation within its training patients.",
                             entry.name, entry.settings[option::tune]);
    if (entry.reported.results.find("weights") != nullptr)
      details += fmt::format(
          " {} was a weighted mean of other models, with weights that minimised the censoring-weighted Brier score of "
          "their "
          "out-of-fold risks, averaged over resamples of the training patients.",
          entry.name);
  }
  if (fits.failures.rows() > 0)
    details += fmt::format(" {} could not be fitted or judged.", in_words(fits.failures.at("model").levels));
  return fmt::format("We fitted {}.{}", in_words(names), details);
}

std::string describe_measures(const ScoringPlan& plan) {
  constexpr std::array<std::string_view, metric_names.size()> titles{"the time-dependent AUC",
                                                                     "the Brier score",
                                                                     "the index of prediction accuracy (IPA)",
                                                                     "the scaled Brier score",
                                                                     "the discrimination slope",
                                                                     "Harrell's C",
                                                                     "Uno's C",
                                                                     "the ratio of observed to expected risk",
                                                                     "the calibration slope",
                                                                     "the integrated calibration index",
                                                                     "Antolini's C",
                                                                     "the integrated Brier score"};
  std::vector<std::string> measures;
  for (const Metric metric : plan.metrics) measures.emplace_back(titles.at(static_cast<std::size_t>(metric)));
  return fmt::format(
      "We measured {}, with censoring weights from {}. {}", in_words(measures),
      plan.censoring ? "a Cox model on " + *plan.censoring : "the Kaplan-Meier curve of censoring",
      plan.resamples == 0
          ? "No intervals were computed."
          : fmt::format("The 95% intervals, also of differences between models, are percentiles of {} of the patients.",
                        count_of(plan.resamples, "bootstrap resample")));
}

std::map<std::string, std::string> answers_of(const Study& study, const StudyFits& fits, const Validation& validation,
                                              const Procedure& procedure, const Results& results) {
  const Times& times = procedure.times;
  const std::string when = times.kind == Times::Kind::visits
                               ? "at each visit"
                               : fmt::format("at {} from the index date", durations_in_words(times.grid));
  std::map<std::string, std::string> answers{
      {"1", study.title},
      {"6b", "The rules are under Patients."},
      {"7", "Exact repeats counted once. Records after death or last contact were left out."},
      {"8a", fmt::format("The outcome was death within {}, predicted {} among patients then alive.",
                         durations_in_words(procedure.horizons),
                         times.is_single() && times.grid.front() == 0 ? "at the index date" : when)},
      {"9a", "Each model's terms are under What was run."},
      {"9b", "Each prediction used only the records up to its own time."},
      {"10", "Riley's minimum for each model is under Sample size."},
      {"11", describe_gaps(fits)},
      {"12a", validation.description()},
      {"12b", "Transforms are in each model's terms. Levels, knots and scales came from the training patients."},
      {"12c", describe_fitting(fits)},
      {"12e", describe_measures(procedure.plan)},
      {"12f", "No model was updated."},
      {"12g", fmt::format("Risks were computed by prognosa {}, from each fitted model as it stood.", version)},
      {"13", std::ranges::any_of(fits.entries, [](const auto& entry) { return entry.family->finds_terms; })
                 ? "The search for a panel balanced its classes, and the chosen panel was then recalibrated. No other "
                   "model did."
                 : "Classes were not balanced."},
      {"15", procedure.plan.thresholds.empty() ? "A risk of death. No threshold was set."
                                               : "A risk of death. The thresholds are in the table classification."},
      {"20a", "See Patients."},
      {"20b", "See Patients."},
      {"21", "See Patients, and the tables models and metrics."},
      {"23a", procedure.plan.by ? "See Performance over time, and Subgroups."
                                : "See Performance over time. No subgroup was given."},
      {"24", "No model was updated."},
      {"27a", "An input that is absent or far outside the training range gives a note, or no risk."}};
  if (const Table* advice = results.find("recommendation")) answers["2"] = advice->at("advice").text_at(0);
  if (const std::vector<double> dates = sorted_known(validation.training().cohort.index_date); !dates.empty())
    answers["5b"] = fmt::format("Index dates ran from {} to {}.", format_date(dates.front()).substr(0, 4),
                                format_date(dates.back()).substr(0, 4));
  if (validation.holds_out()) answers["16"] = answers["20c"] = "Table 1 has both sets of patients.";
  if (procedure.plan.by)
    answers["14"] = fmt::format("Performance is given within each level of {}.", *procedure.plan.by);
  if (procedure.plan.by && procedure.plan.by == validation.column())
    answers["12d"] = answers["23b"] = "Each site was left out in turn. See Subgroups.";
  if (!study.file.empty()) {
    answers["18f"] = "The study file and the table record repeat the analysis.";
    answers["22"] =
        "Each final model is a file, whose checksum is in the table record. Coefficients are under The models.";
  }
  return answers;
}

}  // namespace

ReportHeading describe_study(const Study& study, const StudyFits& fits, const Validation& validation,
                             const Procedure& procedure, const Results& results, double unscored, std::uint64_t seed) {
  ReportHeading heading{study.title};
  for (const StudyFits::Entry& entry : fits.entries)
    heading.methods.emplace_back(entry.name, describe_model(*entry.reported.model));
  heading.methods.emplace_back("Validation", validation.description());
  describe_evaluation(procedure.plan, seed, heading);
  std::map<std::string, std::string> answers = answers_of(study, fits, validation, procedure, results);
  const Cohort& cohort = validation.training().cohort;
  if (!cohort.weight.empty())
    answers["12c"] += " The fits had case weights. In evaluation, every patient counted once.";
  if (!cohort.entry.empty())
    answers["12c"] += " Patients who entered late were at risk, and were judged, only from their entry.";
  // In steps too coarse to give a small count away.
  if (unscored > 0)
    answers["11"] += fmt::format(
        " Snapshots that any model had no risk for, up to {:.0f}% of them, were left out of every model's evaluation.",
        5 * std::ceil(20 * unscored));
  for (const char* item : {"8a", "9b", "12c", "11", "12a", "12e"}) heading.paragraph += answers[item] + ' ';
  if (results.find("ranking") != nullptr)
    heading.paragraph += "Models were ranked by their IPA, averaged over the times and horizons. ";
  heading.paragraph += fmt::format("The analysis used prognosa {}, with seed {}.", version, seed);
  heading.checklist = tripod_checklist(answers);
  return heading;
}

}  // namespace prognosa
