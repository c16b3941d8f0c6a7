#pragma once

#include <string>
#include <vector>

#include "prognosa/evaluation/refitting.h"

namespace prognosa {

/// How a study judges its models: on held-out patients, by cross-validation, or by correcting for optimism.
class Validation {
 public:
  static OptionList options();

  /// Refuses options that conflict, and draws any split.
  /// `is_costly` says that a model takes too long to cross-validate again in every resample.
  Validation(const Cohort& cohort, const Settings& settings, bool is_costly, const Context& context);

  /// The patients whom the reported models are fitted to: everybody, unless some are held out.
  const std::vector<Row>& training() const { return training_; }

  /// The patients whom those models predict for: the held out, or else everybody, which gives the apparent scores.
  const std::vector<Row>& test() const { return holds_out() ? held_out_ : training_; }

  bool holds_out() const { return !held_out_.empty(); }
  std::string label() const;
  std::string description() const { return description_; }

  /// The column that names the test patients or the folds, if one does.
  std::optional<std::string> column() const { return column_; }

  /// `cohort`: the patients and deaths on each side.
  Table cohort_table(const Cohort& cohort) const;

  /// `ScoringPlan::from`, with fewer resamples by default where each is a whole cross-validation.
  ScoringPlan scoring_plan(const Settings& settings, const Context& context) const;

  /// Adds the tables of evaluation. `predictions` are those of the reported models for `test`.
  void add_tables(const TestSet& test, std::span<const Predictions> predictions, const Procedure& procedure,
                  Results& results, const Context& context) const;

 private:
  void hold_out(const Cohort& cohort, const Settings& settings, const Context& context);
  void plan_folds(const Cohort& cohort, const Settings& settings, bool is_costly);

  std::vector<Row> training_;
  std::vector<Row> held_out_;
  std::optional<FoldPlan> folds_;
  std::size_t optimism_resamples_ = 0;
  std::optional<std::string> column_;
  std::string description_;
};

}  // namespace prognosa
