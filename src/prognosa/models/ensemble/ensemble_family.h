#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

namespace option {

inline const Option<std::vector<std::string>> stack{
    {"stack", "NAMES", "",
     "The kinds of model to stack or, in a study, its models. By default, all that there can be."},
    value::list};

}  // namespace option

/// A way to make a model from some of the training patients.
struct Ingredient {
  std::string name;
  std::function<std::shared_ptr<const Model>(std::span<const Row> patients, const Context&)> fit;
};

/// Weighs the ingredients by their out-of-fold risks. One that cannot be fitted is left out, with a warning.
Fit fit_ensemble(std::span<const Ingredient> ingredients, const Training& training, const Context& context);

Family ensemble_family();

}  // namespace prognosa
