#pragma once

#include <string>
#include <vector>

#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/scoring.h"
#include "prognosa/report/html_report.h"
#include "prognosa/tasks/task.h"

// What several tasks do with their options.
namespace prognosa {

/// The options that all families share, then each family's own.
std::vector<OptionGroup> model_option_groups();

enum class Weights : std::uint8_t { refused, allowed };
OptionGroup cohort_option_group(Weights weights = Weights::refused);

/// The kinds of model, a line each, for help.
std::string describe_families();

/// The patients columns that `--where` and `--by` name, which `.` leaves out.
std::vector<std::string> columns_named_by(const Settings& settings);

/// With `--tune` and no `--trials-folder`, the folder is beside the first output that `outputs` names.
Settings with_trials_folder(Settings settings, const Settings& outputs);

/// `--horizons` or, if that is not given, the model's own. The model may be null.
std::vector<double> horizons_for(const Model* model, const Settings& settings);

/// If `--report` is given, adds the page to the results' files.
void add_report(const Settings& settings, const ReportHeading& heading, Results& results);

/// Lines for a report: on a model, and on how models were judged.
std::string describe_model(const Model& model);
void describe_evaluation(const ScoringPlan& plan, std::uint64_t seed, ReportHeading& heading);

}  // namespace prognosa
