#include "prognosa/models/network/dense_network.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {
namespace {

/// Takes the first layer's weighted sums.
Matrix finish(std::span<const DenseNetwork::Layer> layers, Matrix sums, std::span<const double> first_biases) {
  for (std::size_t l = 0; l < layers.size(); ++l) {
    const std::span<const double> biases = l == 0 ? first_biases : layers[l].biases;
    const double floor = l + 1 < layers.size() ? 0 : -std::numeric_limits<double>::infinity();
    for (std::size_t row = 0; row < sums.rows(); ++row) {
      double* own = sums.row(row).data();
      for (std::size_t j = 0; j < biases.size(); ++j) own[j] = std::max(own[j] + biases[j], floor);
    }
    if (l + 1 < layers.size()) sums = multiply(sums, layers[l + 1].weights);
  }
  return sums;
}

}  // namespace

Matrix DenseNetwork::apply(const Matrix& x) const {
  return finish(layers, multiply(x, layers[0].weights), layers[0].biases);
}

Matrix DenseNetwork::apply_along(const Matrix& x, std::span<const double> values) const {
  const Layer& first = layers.front();
  const Matrix sums = multiply(x, first.weights);
  Matrix outputs(x.rows(), values.size());
  std::vector<double> biases(first.biases.size());
  for (std::size_t k = 0; k < values.size(); ++k) {
    for (std::size_t j = 0; j < biases.size(); ++j)
      biases[j] = first.biases[j] + values[k] * first.weights(x.cols() - 1, j);
    const Matrix output = finish(layers, sums, biases);
    for (std::size_t row = 0; row < x.rows(); ++row) outputs(row, k) = output(row, 0);
  }
  return outputs;
}

bool DenseNetwork::is_finite() const {
  const auto are_finite = [](std::span<const double> values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
  };
  return std::ranges::all_of(layers, [&](const Layer& layer) {
    const RowBlock all = layer.weights.block();
    return are_finite({all.data, all.rows * all.stride}) && are_finite(layer.biases);
  });
}

Json DenseNetwork::to_json() const {
  Json json = Json::array();
  for (const Layer& layer : layers)
    json.push_back({{"biases", layer.biases}, {"weights", matrix_to_json(layer.weights)}});
  return json;
}

DenseNetwork DenseNetwork::from_json(const Json& json, std::size_t inputs, std::size_t outputs) {
  DenseNetwork network;
  for (const Json& saved : json) {
    std::vector<double> biases = saved.at("biases");
    require_intact(!biases.empty(), "layers");
    Matrix weights = matrix_from_json(saved.at("weights"), inputs, biases.size());
    inputs = biases.size();
    network.layers.push_back({std::move(weights), std::move(biases)});
  }
  require_intact(!network.layers.empty() && inputs == outputs, "layers");
  return network;
}

}  // namespace prognosa
