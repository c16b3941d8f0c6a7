#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <functional>
#include <span>
#include <vector>

#include "prognosa/base/random.h"
#include "prognosa/models/network/dense_network.h"
#include "prognosa/numeric/layer_kernels.h"

namespace prognosa {

/// A network in training, in single precision. Its hidden layers are those of pycox: linear, rectifier, batch
/// normalisation, dropout.
///
/// A layer is cut into strips of units. Normalisation works on each unit alone, so a thread takes a strip through a
/// whole batch with no sum to share, and no result depends on the threads.
class Perceptron {
 public:
  using Floats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

  struct Strip {
    Floats parameters;  ///< A strip row for each input, then the bias, gain and shift.
    Floats gradients;
    Floats means;  ///< Adam's, like the next.
    Floats squares;
    Floats sums;  ///< A strip row for each row of the batch.
    std::array<StripRow, 2> moments{};
    std::array<StripRow, 2> usual_moments{};
    std::uint32_t key = 0;
  };

  struct Layer {
    std::size_t inputs;
    std::size_t units;
    std::size_t stride;  ///< Of the next two, which have a row for each row of the batch.
    Floats values;
    Floats gradient;
    std::vector<Strip> strips;
  };

  /// It has an output for each of `start`, which they begin near.
  Perceptron(std::size_t inputs, std::span<const std::size_t> widths, std::span<const double> start, double dropout,
             std::size_t most_rows, Random& random);

  /// Where a row of the next batch goes.
  std::span<float> input(std::size_t row) { return {&input_[row * layers_.front().inputs], layers_.front().inputs}; }

  /// The outputs of the batch's first `rows`. `key` decides the dropout.
  Matrix forward(std::size_t rows, std::uint64_t key);

  /// From the loss's gradient in those outputs to its gradient in every parameter.
  void backward(const Matrix& gradient);

  void step(double learning_rate, double weight_decay);

  /// With no dropout, and normalised by the recent batches' moments.
  DenseNetwork folded() const;

  std::span<Layer> layers() { return layers_; }

 private:
  void for_each_strip(std::size_t layer, const std::function<void(std::size_t)>& work) const;
  HiddenStrip hidden(const Layer& layer, Strip& strip) const;
  std::pair<const float*, std::size_t> inputs_of(std::size_t layer) const;
  void pull_gradient_back(std::size_t layer, std::size_t strip);

  float dropout_;
  Floats input_;
  std::vector<Layer> layers_;
  std::size_t rows_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace prognosa
