#include <fmt/chrono.h>

#include <chrono>
#include <filesystem>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/holdings.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/predictions_file.h"
#include "prognosa/evaluation/score_tables.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<bool> record_option{{"record", "", "false", "Store the metrics in each model's file, as a validation."},
                                 value::flag};

/// A model, or anybody's predictions.
struct Candidate {
  std::string name;
  SavedModel saved;
  std::optional<PredictionsFile> table;

  Times times() const { return table ? table->times() : saved.model->traits().fitted_at; }
};

std::vector<Candidate> name_candidates(std::span<const std::string> files, const Holdings& held) {
  std::vector<Candidate> candidates;
  for (const std::string& file : files) {
    const std::string name =
        held.models.contains(file) || held.has_table(file) ? file : std::filesystem::path(file).stem().string();
    if (std::ranges::count(candidates, name, &Candidate::name) > 0) {
      refuse("two files would both be the model '{}'. Rename {}.", name, file);
    }
    candidates.push_back({name});
  }
  return candidates;
}

Predictions predictions_of(const Candidate& candidate, const TestSet& test, const Context& context) {
  if (candidate.table) return candidate.table->match(candidate.name, test);
  Predictions predictions = predictions_of(candidate.saved.model, candidate.name, test, {}, context);
  predictions.validation = name_of(candidate.saved.provenance.overlap(test.cohort));
  if (predictions.validation.ends_with("apparent")) {
    context.warn(
        "the results of {} are {}: it was fitted on these patients, so they flatter it. Hold patients out with "
        "--where, or use compare.",
        candidate.name, predictions.validation);
  }
  return predictions;
}

void record_validations(const Request& request, std::span<const Candidate> candidates, Results& results) {
  const std::filesystem::path data = std::filesystem::weakly_canonical(request.arguments.back());
  const auto where = request.settings.given(option::where);
  const Cells key{{"date", fmt::format("{:%F}", std::chrono::system_clock::now())},
                  {"cohort", data.filename().string() + (where ? ", " + where->text() : "")}};
  const Table& metrics = results.at("metrics");
  const auto& held = request.reader.holdings().models;
  for (std::size_t c = 0; c < candidates.size(); ++c) {
    if (candidates[c].table || (!held.contains(request.arguments[c]) && is_built_in_model(request.arguments[c])))
      continue;
    Table own = take(metrics, rows_where(metrics.rows(), [&](Row row) {
                       return metrics.at("model").text_at(row) == candidates[c].name;
                     }));
    own.columns.erase(own.columns.begin());
    Table rows("validations");
    rows.add_rows(key, own);
    const std::string& place = request.arguments[c];
    if (held.contains(place)) {
      results.models[place] = with_validations(held.at(place), rows);
    } else {
      results.files.push_back({place, with_validations(read_file(place), rows)});
    }
    results.remarks.push_back("Recorded in " + place);
  }
  if (results.files.empty() && results.models.empty())
    refuse("--record stores a validation in a model's file, and no such file was given. Take it out.");
}

Results evaluate(const Request& request, const Context& context) {
  const Settings& settings = request.settings;

  const Holdings& held = request.reader.holdings();
  std::vector<Candidate> candidates =
      name_candidates(std::span(request.arguments).first(request.arguments.size() - 1), held);
  Cohort cohort;
  parallel_in_order(candidates.size() + 1, context, [&](std::size_t c, const Context& own) {
    const std::string& file = request.arguments[c];
    if (c == candidates.size()) {
      cohort = load_cohort(request.reader, file, settings, Need::outcomes, own);
    } else if (held.models.contains(file) || (!held.has_table(file) && is_model_file(file))) {
      candidates[c].saved = load_model(request.reader, file);
    } else {
      candidates[c].table.emplace(request.reader.read_table(file, PredictionsFile::hints(settings)),
                                  settings[option::id_column], own);
    }
  });

  const std::vector<double> horizons = horizons_for(candidates.front().saved.model.get(), settings);
  std::vector<Times> their_times;
  for (const Candidate& candidate : candidates) their_times.push_back(candidate.times());
  const TestSet test(cohort, all_rows(cohort.size()), settings.given(option::at).value_or(Times::covering(their_times)),
                     horizons);
  std::vector<Predictions> predictions(candidates.size());
  parallel_in_order(candidates.size(), context, [&](std::size_t c, const Context& own) {
    predictions[c] = predictions_of(candidates[c], test, own);
  });

  Results results;
  const ScoringPlan plan = ScoringPlan::from(settings, context);
  add_score_tables(score(test, predictions, plan, context), predictions, plan, results);
  ReportHeading heading{"Evaluation of near-term survival predictions"};
  for (const Candidate& candidate : candidates) {
    heading.methods.emplace_back(
        candidate.name, candidate.table ? "Predictions from a table." : describe_model(*candidate.saved.model));
  }
  describe_evaluation(plan, context.seed, heading);
  if (settings[record_option]) record_validations(request, candidates, results);
  add_report(settings, heading, results);
  return results;
}

}  // namespace

Task evaluate_task() {
  return {
      .name = "evaluate",
      .arguments = "FILE... DATA",
      .summary = "Judge models, or anybody's predictions, on a cohort",
      .details =
          "A FILE is a fitted or published model, or a CSV table with patient_id, at, horizon, and risk or score. "
          "The default "
          "--at is the times that the models were fitted at, and the default --horizons are any that the first has.",
      .examples = {"evaluate static.model dynamic.model cohort/ --where split=test --horizons 1m,6m",
                   "evaluate theirs.csv cohort/ --horizons 180 --thresholds 0.1,0.4 --by sex"},
      .option_groups = {{"Evaluation", combine({option::of_evaluation(), {&option::at, &option::before_death}})},
                        cohort_option_group(),
                        {"Output", {&option::report, &option::min_count, &record_option}}},
      .highlights = {"metrics", "differences", "averages", "average_differences", "classification", "cutoffs"},
      .run = evaluate};
}

}  // namespace prognosa
