#pragma once

#include <span>
#include <vector>

#include "prognosa/base/json.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// A trained perceptron, with its normalisation folded into the weights. All but the last layer are rectified.
struct DenseNetwork {
  struct Layer {
    Matrix weights;  ///< A row for each input.
    std::vector<double> biases;
  };

  static DenseNetwork from_json(const Json& json, std::size_t inputs, std::size_t outputs);
  Json to_json() const;

  Matrix apply(const Matrix& x) const;

  /// The one output, in a column for each of `values` of the last input, which is 0 in `x`.
  Matrix apply_along(const Matrix& x, std::span<const double> values) const;

  bool is_finite() const;

  std::vector<Layer> layers;
};

}  // namespace prognosa
