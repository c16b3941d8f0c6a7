#pragma once

#include <optional>

#include "prognosa/models/training_set.h"
#include "prognosa/stats/estimates.h"
#include "prognosa/stats/penalty_path.h"

namespace prognosa {

struct PenalisedFit {
  Estimates estimates;  ///< With no variance.
  PenaltyPath path;
};

/// `--penalty` and the options that go with it.
struct Penalty {
  static OptionList options();

  /// None if none is asked for.
  static std::optional<Penalty> of(const Training& training, const TrainingSet& set, const Context& context);

  /// Refuses too many coefficients, and a fit that does not converge. `chosen` is a lambda from an earlier fit.
  PenalisedFit fit(const PenalisedData& data, std::optional<double> chosen, const Context& context) const;

  double l1_ratio;
  std::optional<double> lambda;  ///< If not given, it is chosen by cross-validation.
  std::size_t folds;
  std::vector<std::int32_t> fold;  ///< By snapshot.
};

/// Adds the rows of `path`: lambda, nonzero, loglik, deviance and deviance_se.
void add_path(const PenaltyPath& path, const Cells& key, Results& results);

}  // namespace prognosa
