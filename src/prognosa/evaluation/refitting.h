#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "prognosa/evaluation/scoring.h"

// Validation that fits the models again and again, so that it judges the whole way of making them.
namespace prognosa {

struct Learner {
  std::string name;
  std::function<std::shared_ptr<const Model>(const Cohort&, std::span<const Row> patients, const Context&)> fit;
};

/// A refusal that is one learner's alone.
struct LearnerError : InputError {
  LearnerError(std::string failed, const std::string& message) : InputError(message), learner(std::move(failed)) {}

  std::string learner;
};

/// What is repeated.
struct Procedure {
  std::vector<Learner> learners;
  Times times;
  std::vector<double> horizons;
  ScoringPlan plan;
};

struct FoldPlan {
  std::size_t folds = 0;
  std::size_t repeats = 1;
  std::optional<std::string> column;  ///< Its levels are the folds, in place of random ones.
  bool refits_resamples = true;       ///< Otherwise the out-of-fold risks are resampled.
};

/// Scores the pooled out-of-fold risks, and averages over repeats. Calibration is that of the first repeat.
///
/// Resampling those risks alone would ignore that each fold's model depends on the other folds' patients. So each
/// resample of the patients is cross-validated afresh, with a patient's copies in one fold. Its models see fewer
/// distinct patients and do worse, so the replicates are moved to centre on the estimate.
std::vector<Scores> cross_validate(const Cohort& cohort, const Procedure& procedure, const FoldPlan& folds,
                                   const Context& context);

/// Harrell's correction (Harrell, Lee and Mark 1996): the apparent scores, less the mean of how much better a model
/// fitted to a resample does on it than on the cohort. Their replicates move by the same amount.
std::vector<Scores> correct_optimism(const Cohort& cohort, const Procedure& procedure, std::vector<Scores> apparent,
                                     std::size_t resamples, const Context& context);

/// Sets each estimate's `apparent`.
void set_apparent(std::vector<Scores>& scores, const std::vector<Scores>& apparent);

}  // namespace prognosa
