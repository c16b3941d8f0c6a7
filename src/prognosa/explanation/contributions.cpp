#include <algorithm>
#include <cmath>

#include "prognosa/base/random.h"
#include "prognosa/explanation/explanations.h"

namespace prognosa {
namespace {

/// From one reference patient to each patient an input at a time, in a random order and in its reverse (Strumbelj and
/// Kononenko 2014). True Shapley values have a mean of 0 over the patients, so centring takes out most of the noise.
Matrix one_draw(const SwappedInputs& swapped, double horizon, Random random) {
  const std::size_t rows = swapped.points.size();
  const bool is_score = swapped.model->traits().output == Output::score;
  const auto on_scale = [&](const SwappedInputs::Changes& changes) {
    constexpr double edge = 1e-12;
    std::vector<double> values = swapped.risks(changes, std::span(&horizon, 1));
    for (double& value : values) value = is_score ? value : std::log(std::max(value, edge) / std::max(1 - value, edge));
    return values;
  };
  const std::vector<Row> reference(rows, static_cast<Row>(random.below(rows)));
  std::vector<Row> order = all_rows(swapped.inputs.size());
  random.shuffle(order);
  Matrix values(rows, order.size());
  const std::vector<double> own = on_scale({});
  for (int pass = 0; pass < 2; ++pass) {
    SwappedInputs::Changes changes;
    std::vector<double> before = own;
    for (const Row input : order) {
      changes[input] = {reference};
      const std::vector<double> after = on_scale(changes);
      double mean = 0;
      for (std::size_t row = 0; row < rows; ++row) mean += (before[row] - after[row]) / static_cast<double>(rows);
      for (std::size_t row = 0; row < rows; ++row) values(row, input) += (before[row] - after[row] - mean) / 2;
      before = after;
    }
    std::ranges::reverse(order);
  }
  return values;
}

}  // namespace

Breakdown contributions(const SwappedInputs& swapped, double horizon, std::size_t draws, const Context& context) {
  const Context quiet;
  const ForecastRequest request{swapped.cohort, swapped.points, Purpose::validating, quiet};
  if (auto exact = swapped.model->breakdown(request, horizon)) return std::move(*exact);
  require_reference_patients(request);
  std::vector<Matrix> drawn(draws);
  Progress progress(context, "Drawing contributions", draws);
  parallel_for(draws, [&](std::size_t draw) {
    drawn[draw] = one_draw(swapped, horizon, Random(context.seed, Stream::explanation, draw));
    progress.step();
  });
  const Matrix zeros(swapped.points.size(), swapped.inputs.size());
  Breakdown parts{swapped.model->traits().output == Output::score ? "score" : "log odds", {}, zeros, zeros};
  for (const Column& input : swapped.inputs) parts.terms.push_back(input.name);
  const auto count = static_cast<double>(draws);
  for (std::size_t row = 0; row < zeros.rows(); ++row) {
    for (std::size_t input = 0; input < zeros.cols(); ++input) {
      double& mean = parts.values(row, input);
      double squares = 0;
      for (const Matrix& draw : drawn) mean += draw(row, input) / count;
      for (const Matrix& draw : drawn) squares += std::pow(draw(row, input) - mean, 2);
      parts.errors(row, input) = std::sqrt(squares / (count * (count - 1)));
    }
  }
  return parts;
}

}  // namespace prognosa
