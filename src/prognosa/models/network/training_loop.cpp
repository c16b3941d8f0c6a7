#include "prognosa/models/network/training_loop.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "prognosa/base/parallel.h"
#include "prognosa/models/network/perceptron.h"

namespace prognosa {
namespace {

template <class T>
void copy_example(const Matrix& x, const Example& example, bool with_time, std::span<T> out) {
  std::ranges::copy(x.row(example.row).first(x.cols()), out.begin());
  if (with_time) out[x.cols() - 1] = example.time;
}

bool is_finite(const Matrix& outputs) {
  const RowBlock all = outputs.block();
  return std::isfinite(std::reduce(all.data, all.data + all.rows * all.stride));
}

/// Drawn once, so that epochs are judged alike. Random controls are drawn several times over, to quieten them.
std::vector<Example> held_out_examples(const NetworkData& data, Random& random) {
  constexpr std::size_t enough = 8000;
  constexpr int most_draws = 16;
  std::vector<Example> examples;
  for (int draw = 0; draw < (data.loss.takes_time() ? most_draws : 1) && examples.size() < enough; ++draw)
    std::ranges::copy(data.loss.draw(data.held_out, random), std::back_inserter(examples));
  return examples;
}

class Trainer {
 public:
  Trainer(const NetworkData& data, const NetworkPlan& plan, Random& random)
      : data_(data),
        plan_(plan),
        random_(random),
        group_(data.loss.takes_time() ? 2 : 1),
        perceptron_(data.x.cols(), plan.widths, data.loss.start(), plan.dropout,
                    group_ * std::min(plan.batch_size, data.training.size()), random) {}

  /// Gives the mean loss.
  double run_epoch(double learning_rate) {
    const std::vector<Example> examples = data_.loss.draw(data_.training, random_);
    const std::size_t cases = examples.size() / group_;
    // Batches are evened out, since a last one of a row or two could not be normalised.
    const std::size_t batches = (cases + plan_.batch_size - 1) / plan_.batch_size;
    double total = 0;
    for (std::size_t b = 0; b < batches; ++b) {
      throw_if_stopped();
      const std::span batch(examples.data() + cases * b / batches * group_,
                            examples.data() + cases * (b + 1) / batches * group_);
      for (std::size_t i = 0; i < batch.size(); ++i) copy_example(data_.x, batch[i], group_ == 2, perceptron_.input(i));
      Matrix outputs = perceptron_.forward(batch.size(), random_.below(std::numeric_limits<std::size_t>::max()));
      if (!is_finite(outputs)) return missing;
      total += data_.loss.evaluate(batch, outputs);
      perceptron_.backward(outputs);
      perceptron_.step(learning_rate, plan_.weight_decay);
    }
    return total / static_cast<double>(batches);
  }

  DenseNetwork network() const { return perceptron_.folded(); }

 private:
  const NetworkData& data_;
  const NetworkPlan& plan_;
  Random& random_;
  std::size_t group_;
  Perceptron perceptron_;
};

}  // namespace

Matrix outputs_at(const DenseNetwork& network, const Matrix& x, std::span<const Example> examples, bool with_time) {
  Matrix outputs = Matrix::unfilled(examples.size(), network.layers.back().biases.size());
  parallel_blocks(examples.size(), 192, [&](IndexRange range) {
    Matrix block(range.size(), x.cols());
    for (std::size_t i = 0; i < range.size(); ++i) copy_example(x, examples[range.begin + i], with_time, block.row(i));
    const Matrix own = network.apply(block);
    std::copy_n(own.row(0).data(), own.rows() * own.stride(), outputs.row(range.begin).data());
  });
  return outputs;
}

std::optional<TrainedNetwork> train_network(const NetworkData& data, const NetworkPlan& plan, Random random,
                                            const std::function<void(std::size_t)>& after_epoch) {
  const std::vector<Example> held_out = held_out_examples(data, random);
  Trainer trainer(data, plan, random);
  TrainedNetwork trained;
  for (std::size_t epoch = 1; epoch <= plan.epochs; ++epoch) {
    // With no early stop the last steps decide, so they shrink to nothing (Loshchilov and Hutter 2017).
    const double elapsed = static_cast<double>(epoch - 1) / static_cast<double>(plan.epochs);
    const double rate = plan.learning_rate * (held_out.empty() ? (1 + std::cos(std::numbers::pi * elapsed)) / 2 : 1);
    if (!std::isfinite(trained.training_losses.emplace_back(trainer.run_epoch(rate)))) return std::nullopt;
    after_epoch(epoch);
    if (held_out.empty() && epoch < plan.epochs) continue;
    DenseNetwork network = trainer.network();
    if (!network.is_finite()) return std::nullopt;
    if (!held_out.empty()) {
      Matrix outputs = outputs_at(network, data.x, held_out, data.loss.takes_time());
      if (!is_finite(outputs)) return std::nullopt;
      const double loss = trained.held_out_losses.emplace_back(data.loss.evaluate(held_out, outputs));
      if (trained.epochs > 0 && !(loss < trained.held_out_losses[trained.epochs - 1])) {
        if (epoch >= trained.epochs + plan.patience) break;
        continue;
      }
    }
    trained.network = std::move(network);
    trained.epochs = epoch;
  }
  return trained;
}

}  // namespace prognosa
