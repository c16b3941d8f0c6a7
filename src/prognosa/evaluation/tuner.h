#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// Fits a model. With `--tune`, its options are first chosen by five-fold cross-validation inside the training
/// patients, and the results gain `trials`.
Fit fit_tuned(const Family& family, const Training& training, const Context& context);

}  // namespace prognosa
