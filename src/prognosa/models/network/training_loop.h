#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "prognosa/models/network/dense_network.h"
#include "prognosa/models/network/losses.h"

namespace prognosa {

struct NetworkPlan {
  std::vector<std::size_t> widths;
  double dropout = 0;
  double learning_rate = 0;
  double weight_decay = 0;
  std::size_t batch_size = 0;
  std::size_t epochs = 0;
  std::size_t patience = 0;
};

struct TrainedNetwork {
  DenseNetwork network;
  std::size_t epochs = 0;  ///< Up to the one that was kept.
  std::vector<double> training_losses;
  std::vector<double> held_out_losses;
};

struct NetworkData {
  const Matrix& x;  ///< If the loss takes time, with a last column for it.
  const NetworkLoss& loss;
  std::vector<Row> training;
  std::vector<Row> held_out;  ///< With none, there is no early stop.
};

/// Keeps the epoch that does best on the held-out rows. None if the loss or a weight stops being finite.
std::optional<TrainedNetwork> train_network(const NetworkData& data, const NetworkPlan& plan, Random random,
                                            const std::function<void(std::size_t epoch)>& after_epoch);

/// The examples' rows of `x`, through a network.
Matrix outputs_at(const DenseNetwork& network, const Matrix& x, std::span<const Example> examples, bool with_time);

}  // namespace prognosa
