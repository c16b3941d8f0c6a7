#include "prognosa/models/network/perceptron.h"

#include <cmath>

#include "prognosa/numeric/linear_algebra.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Grid = std::vector<std::vector<double>>;

/// The same network in double precision and plain loops. It takes its dropped units from the real one's last batch.
struct Twin {
  Twin(Perceptron& perceptron, std::size_t rows, double dropped) : layers(perceptron.layers()), dropout(dropped) {
    for (std::size_t row = 0; row < rows; ++row)
      x.emplace_back(perceptron.input(row).begin(), perceptron.input(row).end());
    for (const Perceptron::Layer& layer : layers) {
      Grid& own = parameters.emplace_back(layer.inputs + 3, std::vector<double>(layer.units));
      for (std::size_t i = 0; i < own.size(); ++i) {
        for (std::size_t unit = 0; unit < layer.units; ++unit)
          own[i][unit] = layer.strips[unit / 16].parameters[i * 16 + unit % 16];
      }
    }
  }

  void normalise(std::size_t l, std::size_t unit, Grid& values) const {
    double mean = 0;
    double variance = 0;
    const auto rows = static_cast<double>(values.size());
    for (auto& row : values) mean += (row[unit] = std::max(0.0, row[unit])) / rows;
    for (const auto& row : values) variance += std::pow(row[unit] - mean, 2) / rows;
    const std::size_t inputs = layers[l].inputs;
    for (std::size_t row = 0; row < values.size(); ++row) {
      const double value = (values[row][unit] - mean) / std::sqrt(variance + 1e-5) * parameters[l][inputs + 1][unit] +
                           parameters[l][inputs + 2][unit];
      values[row][unit] = layers[l].values[row * layers[l].stride + unit] == 0 ? 0 : value / (1 - dropout);
    }
  }

  /// The sum of the outputs times `weights`.
  double loss(const Matrix& weights) const {
    Grid values = x;
    for (std::size_t l = 0; l < layers.size(); ++l) {
      Grid sums(x.size(), parameters[l][layers[l].inputs]);
      for (std::size_t row = 0; row < x.size(); ++row) {
        for (std::size_t i = 0; i < layers[l].inputs; ++i) {
          for (std::size_t unit = 0; unit < layers[l].units; ++unit)
            sums[row][unit] += values[row][i] * parameters[l][i][unit];
        }
      }
      for (std::size_t unit = 0; unit < layers[l].units && l + 1 < layers.size(); ++unit) normalise(l, unit, sums);
      values = sums;
    }
    double sum = 0;
    for (std::size_t row = 0; row < x.size(); ++row) sum += dot(values[row], weights.row(row));
    return sum;
  }

  std::span<Perceptron::Layer> layers;
  double dropout;
  Grid x;
  std::vector<Grid> parameters;
};

Matrix random_matrix(Random& random, std::size_t rows, std::size_t cols) {
  Matrix matrix(rows, cols);
  for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(uniform(random, cols, -1, 1), matrix.row(row).begin());
  return matrix;
}

void load(Perceptron& perceptron, const Matrix& x) {
  for (std::size_t row = 0; row < x.rows(); ++row)
    std::ranges::copy(x.row(row).first(x.cols()), perceptron.input(row).begin());
}

TEST(Perceptron, EveryGradientMatchesFiniteDifferences) {
  for_each_instruction_set([] {
    for_random_cases(3, [](Random& random) {
      const std::size_t rows = 13;
      const std::vector<std::size_t> widths{18, 5};
      const std::vector<double> start(1 + 16 * random.below(2), 0.5);
      Perceptron perceptron(3, widths, start, 0.25, rows, random);
      load(perceptron, random_matrix(random, rows, 3));
      const Matrix weights = random_matrix(random, rows, start.size());
      for (int step = 0; step < 3; ++step) {  // so that no gain is still 1, and no shift 0
        perceptron.forward(rows, 1);
        perceptron.backward(random_matrix(random, rows, start.size()));
        perceptron.step(0.05, 0);
      }
      perceptron.forward(rows, 7);
      perceptron.backward(weights);
      Twin twin(perceptron, rows, 0.25);
      for (std::size_t l = 0; l < twin.layers.size(); ++l) {
        for (std::size_t i = 0; i < twin.parameters[l].size(); ++i) {
          for (std::size_t unit = 0; unit < twin.layers[l].units; ++unit) {
            double& parameter = twin.parameters[l][i][unit];
            parameter += 1e-7;
            const double above = twin.loss(weights);
            parameter -= 2e-7;
            expect_close(twin.layers[l].strips[unit / 16].gradients[i * 16 + unit % 16],
                         (above - twin.loss(weights)) / 2e-7, 1e-3);
            parameter += 1e-7;
          }
        }
      }
    });
  });
}

TEST(Perceptron, FoldedItGivesWhatItGaveOnItsOnlyBatch) {
  Random random(1, Stream::network, 0);
  Perceptron perceptron(4, std::vector<std::size_t>{20, 33}, std::vector{0.3, -1.0}, 0, 50, random);
  const Matrix x = random_matrix(random, 50, 4);
  load(perceptron, x);
  const Matrix outputs = perceptron.forward(50, 1);
  perceptron.step(0, 0);
  const Matrix folded = perceptron.folded().apply(x);
  for (std::size_t row = 0; row < x.rows(); ++row) expect_close(folded.row(row), outputs.row(row), 1e-5);
}

TEST(Perceptron, DropoutIsEvenAndIndependent) {
  Random random(1, Stream::network, 0);
  Perceptron perceptron(4, std::vector<std::size_t>{16}, std::vector{0.0}, 0.3, 500, random);
  load(perceptron, random_matrix(random, 500, 4));
  const auto layers = perceptron.layers();
  const Perceptron::Floats& values = layers.front().values;
  double dropped = 0;
  double with_neighbours = 0;
  for (std::uint64_t key = 0; key < 50; ++key) {
    perceptron.forward(500, key);
    for (std::size_t i = 0; i < values.size(); ++i) {
      dropped += values[i] == 0 ? 1 : 0;
      with_neighbours += values[i] == 0 && values[i ^ 1U] == 0 && values[(i + 16) % values.size()] == 0 ? 1 : 0;
    }
  }
  expect_close(dropped / 400'000, 0.3, 0.003);
  expect_close(with_neighbours / 400'000, 0.027, 0.002);
}

TEST(AdamW, FollowsItsFormula) {
  std::vector<float> values(16, 2);
  std::vector<float> means(16, 0.5F);
  std::vector<float> squares(16, 0.04F);
  take_step({.size = 0.1F, .root_bias = 0.5F, .kept_share = 0.99F}, values, std::vector<float>(16, -1).data(),
            means.data(), squares.data());
  expect_close(values[3], 2 * 0.99 - 0.1 * 0.35 / (std::sqrt(0.04096) / 0.5), 1e-5);
}

}  // namespace
}  // namespace prognosa
