#include "prognosa/models/network/perceptron.h"

#include <boost/random/normal_distribution.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/numeric/matrix_product.h"

namespace prognosa {
namespace {

constexpr std::size_t constant_rows = 3;

/// Multiply-adds in a layer, below which waking another thread costs more than it saves.
constexpr std::size_t least_shared_work = 200'000;

Perceptron::Layer make_layer(std::size_t inputs, std::size_t units, std::size_t most_rows, double spread,
                             Random& random) {
  const std::size_t strips = (units + strip_width - 1) / strip_width;
  const std::size_t stride =
      (strips | 1U) * strip_width;  // rows a power of two apart would fight over the cache's sets
  const Perceptron::Floats zeros((inputs + constant_rows) * strip_width);
  Perceptron::Layer layer{
      inputs,
      units,
      stride,
      Perceptron::Floats(most_rows * stride),
      Perceptron::Floats(most_rows * stride),
      std::vector(strips, Perceptron::Strip{zeros, zeros, zeros, zeros, Perceptron::Floats(most_rows * strip_width)})};
  for (std::size_t unit = 0; unit < units; ++unit) {
    float* own = &layer.strips[unit / strip_width].parameters[unit % strip_width];
    for (std::size_t i = 0; i < inputs; ++i)
      own[i * strip_width] = static_cast<float>(spread * random.draw(boost::random::normal_distribution()));
    own[(inputs + 1) * strip_width] = 1;
  }
  return layer;
}

/// Row `row` of the parameters, for one unit.
float parameter(const Perceptron::Layer& layer, std::size_t row, std::size_t unit) {
  return layer.strips[unit / strip_width].parameters[row * strip_width + unit % strip_width];
}

}  // namespace

Perceptron::Perceptron(std::size_t inputs, std::span<const std::size_t> widths, std::span<const double> start,
                       double dropout, std::size_t most_rows, Random& random)
    : dropout_(static_cast<float>(dropout)), input_(most_rows * inputs) {
  for (const std::size_t width : widths) {
    layers_.push_back(
        make_layer(inputs, width, most_rows, std::sqrt(2 / static_cast<double>(inputs)), random));  // He et al. (2015)
    inputs = width;
  }
  Layer& last = layers_.emplace_back(
      make_layer(inputs, start.size(), most_rows, 0.1 / std::sqrt(static_cast<double>(inputs)), random));
  for (std::size_t unit = 0; unit < start.size(); ++unit)
    last.strips[unit / strip_width].parameters[inputs * strip_width + unit % strip_width] =
        static_cast<float>(start[unit]);
}

void Perceptron::for_each_strip(std::size_t layer, const std::function<void(std::size_t)>& work) const {
  const Layer& own = layers_[layer];
  const std::size_t count = own.strips.size();
  const bool is_shared = rows_ * own.inputs * count * strip_width >= least_shared_work && own_threads() > 1;
  parallel_blocks(count, is_shared ? 1 : count, [&](IndexRange strips) {
    for (std::size_t s = strips.begin; s < strips.end; ++s) work(s);
  });
}

HiddenStrip Perceptron::hidden(const Layer& layer, Strip& strip) const {
  return {rows_,    strip.sums.data(), &strip.parameters[layer.inputs * strip_width], strip.moments[0].data(),
          dropout_, strip.key};
}

std::pair<const float*, std::size_t> Perceptron::inputs_of(std::size_t layer) const {
  if (layer == 0) return {input_.data(), layers_.front().inputs};
  return {layers_[layer - 1].values.data(), layers_[layer - 1].stride};
}

Matrix Perceptron::forward(std::size_t rows, std::uint64_t key) {
  rows_ = rows;
  for (std::size_t l = 0; l < layers_.size(); ++l) {
    Layer& layer = layers_[l];
    for (Strip& strip : layer.strips) strip.key = static_cast<std::uint32_t>(key = mix_bits(key));
    for_each_strip(l, [&](std::size_t s) {
      Strip& strip = layer.strips[s];
      const auto [inputs, stride] = inputs_of(l);
      compute(Product<float>{rows, strip_width, layer.inputs, inputs, stride, 1, strip.parameters.data(), strip_width,
                             strip.sums.data(), strip_width});
      if (l + 1 < layers_.size()) activate(hidden(layer, strip), &layer.values[s * strip_width], layer.stride);
    });
  }
  const Layer& last = layers_.back();
  Matrix outputs(rows, last.units);
  for (std::size_t first = 0; first < last.units; first += strip_width) {
    const Strip& strip = last.strips[first / strip_width];
    const float* biases = &strip.parameters[last.inputs * strip_width];
    const std::size_t count = std::min(strip_width, last.units - first);
    for (std::size_t row = 0; row < rows; ++row)
      std::transform(biases, biases + count, &strip.sums[row * strip_width], &outputs(row, first), std::plus());
  }
  return outputs;
}

/// Sets the gradient in a strip's values from that in the next layer's sums.
void Perceptron::pull_gradient_back(std::size_t layer, std::size_t strip) {
  Layer& own = layers_[layer];
  const Layer& next = layers_[layer + 1];
  Floats turned(next.strips.size() * strip_width * strip_width);
  for (std::size_t n = 0; n < next.strips.size(); ++n) {
    for (std::size_t j = 0; j < std::min(strip_width, own.units - strip * strip_width); ++j) {
      const float* weights = &next.strips[n].parameters[(strip * strip_width + j) * strip_width];
      for (std::size_t k = 0; k < strip_width; ++k) turned[(n * strip_width + k) * strip_width + j] = weights[k];
    }
  }
  compute(Product<float>{rows_, strip_width, next.units, next.gradient.data(), next.stride, 1, turned.data(),
                         strip_width, &own.gradient[strip * strip_width], own.stride});
}

void Perceptron::backward(const Matrix& gradient) {
  Layer& last = layers_.back();
  for (std::size_t row = 0; row < rows_; ++row)
    std::ranges::copy(gradient.row(row).first(last.units), &last.gradient[row * last.stride]);
  for (std::size_t l = layers_.size(); l-- > 0;) {
    Layer& layer = layers_[l];
    for_each_strip(l, [&](std::size_t s) {
      Strip& strip = layer.strips[s];
      float* of_sums = &layer.gradient[s * strip_width];
      float* of_constants = &strip.gradients[layer.inputs * strip_width];
      if (l + 1 < layers_.size()) {
        pull_gradient_back(l, s);
        differentiate(hidden(layer, strip), of_sums, layer.stride, of_constants);
      } else {
        constexpr float one = 1;
        compute(Product<float>{1, strip_width, rows_, &one, 0, 0, of_sums, layer.stride, of_constants, strip_width});
      }
      const auto [inputs, stride] = inputs_of(l);
      compute(Product<float>{layer.inputs, strip_width, rows_, inputs, 1, stride, of_sums, layer.stride,
                             strip.gradients.data(), strip_width});
    });
  }
}

void Perceptron::step(double learning_rate, double weight_decay) {
  const auto steps = static_cast<double>(++steps_);
  const AdamStep plain{static_cast<float>(learning_rate / (1 - std::pow(AdamStep::mean_memory, steps))),
                       static_cast<float>(std::sqrt(1 - std::pow(AdamStep::square_memory, steps))), 1};
  const AdamStep decaying{plain.size, plain.root_bias, static_cast<float>(1 - learning_rate * weight_decay)};
  const auto novelty = static_cast<float>(std::max(0.1, 1 / steps));
  for (std::size_t l = 0; l < layers_.size(); ++l) {
    for_each_strip(l, [&](std::size_t s) {
      Strip& strip = layers_[l].strips[s];
      const auto step_part = [&](const AdamStep& step, std::size_t from, std::size_t count) {
        take_step(step, std::span(strip.parameters).subspan(from, count), &strip.gradients[from], &strip.means[from],
                  &strip.squares[from]);
      };
      const std::size_t weights = layers_[l].inputs * strip_width;
      step_part(decaying, 0, weights);
      step_part(plain, weights, constant_rows * strip_width);
      for (std::size_t m = 0; m < strip.moments.size(); ++m) {
        for (std::size_t j = 0; j < strip_width; ++j)
          strip.usual_moments[m][j] += novelty * (strip.moments[m][j] - strip.usual_moments[m][j]);
      }
    });
  }
}

DenseNetwork Perceptron::folded() const {
  DenseNetwork network;
  std::vector<double> gains(layers_.front().inputs, 1);
  std::vector<double> shifts(gains.size());
  for (const Layer& layer : layers_) {
    DenseNetwork::Layer& dense =
        network.layers.emplace_back(Matrix(layer.inputs, layer.units), std::vector<double>(layer.units));
    for (std::size_t unit = 0; unit < layer.units; ++unit) dense.biases[unit] = parameter(layer, layer.inputs, unit);
    for (std::size_t i = 0; i < layer.inputs; ++i) {
      for (std::size_t unit = 0; unit < layer.units; ++unit) {
        dense.weights(i, unit) = gains[i] * parameter(layer, i, unit);
        dense.biases[unit] += shifts[i] * parameter(layer, i, unit);
      }
    }
    gains.resize(layer.units);
    shifts.resize(layer.units);
    for (std::size_t unit = 0; unit < layer.units; ++unit) {
      const auto& [mean, variance] = layer.strips[unit / strip_width].usual_moments;
      gains[unit] = parameter(layer, layer.inputs + 1, unit) /
                    std::sqrt(static_cast<double>(variance[unit % strip_width]) + variance_floor);
      shifts[unit] = parameter(layer, layer.inputs + 2, unit) - gains[unit] * mean[unit % strip_width];
    }
  }
  return network;
}

}  // namespace prognosa
