#pragma once

#include <memory>
#include <string>
#include <vector>

#include "prognosa/models/training_set.h"
#include "prognosa/stats/logistic_likelihood.h"

namespace prognosa {

/// What a family of yes-or-no models is fitted to: death within each of `--horizons`, or else the column `--outcome`.
struct BinaryTraining {
  BinaryTraining(const Training& training, Learning learning, const Context& context);

  /// A `BinaryModel` that lacks only its family's own parts.
  template <class Kind>
  std::shared_ptr<Kind> start_model() const {
    auto model = std::make_shared<Kind>(set.predictors, times);
    model->horizons = horizons;
    model->outcome = outcome;
    return model;
  }

  Times times;
  std::vector<double> horizons;
  std::string outcome;
  TrainingSet set;
};

/// Death by `horizon` with censoring weights or, if that is missing, whether each row died. Refuses one class alone.
BinaryOutcomes binary_outcomes(const Outcomes& outcomes, double horizon);

}  // namespace prognosa
