#pragma once

#include <string>
#include <vector>

#include "prognosa/evaluation/refitting.h"
#include "prognosa/evaluation/study_tables.h"

namespace prognosa {

namespace option {

inline const Option<std::string> external{
    {"external", "DATA", "", "Fit to the whole cohort, and judge on this other one."}, value::text};

}  // namespace option

/// How a study judges its models: on held-out patients or another cohort, by cross-validation, or by correcting for
/// optimism.
class Validation {
 public:
  static OptionList options();

  /// Refuses options that conflict, and draws any split. `external` is the cohort of that option, if it is given.
  Validation(const Cohort& cohort, const Cohort* external, const Settings& settings, const Context& context);

  /// The patients whom the reported models are fitted to: everybody, unless some are held out.
  const PatientGroup& training() const { return groups_.front(); }

  /// The patients whom those models predict for. If that is the same, it gives the apparent scores.
  const PatientGroup& test() const { return groups_.back(); }
  std::span<const PatientGroup> groups() const { return groups_; }

  bool holds_out() const { return groups_.size() > 1; }
  std::string label() const;
  std::string description() const;

  /// The column that names the test patients or the folds, if one does.
  std::optional<std::string> column() const { return column_; }

  /// For a study in which some model takes too long to cross-validate again in every resample.
  void spare_resamples() {
    if (folds_) folds_->refits_resamples = false;
  }

  /// `ScoringPlan::from`, with fewer resamples by default where each is a whole cross-validation.
  ScoringPlan scoring_plan(const Settings& settings, const Context& context) const;

  /// Adds the tables of evaluation, and gives their scores. `predictions` are those of the reported models for `test`.
  std::vector<Scores> add_tables(const TestSet& test, std::span<const Predictions> predictions,
                                 const Procedure& procedure, Results& results, const Context& context) const;

 private:
  void hold_out(const Cohort& cohort, const Settings& settings, const Context& context);
  void plan_folds(const Cohort& cohort, const Settings& settings);

  std::vector<PatientGroup> groups_;
  std::optional<FoldPlan> folds_;
  std::size_t optimism_resamples_ = 0;
  std::optional<std::string> column_;
  std::string description_;
};

}  // namespace prognosa
