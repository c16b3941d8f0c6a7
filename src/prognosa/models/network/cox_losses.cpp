#include <algorithm>
#include <numeric>

#include "prognosa/models/network/losses.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

class DeepSurvLoss final : public NetworkLoss {
 public:
  explicit DeepSurvLoss(const Outcomes& outcomes) : outcomes_(outcomes) {}

  double evaluate(std::span<const Example> batch, Matrix& outputs) const override {
    std::vector<double> times(batch.size());
    std::vector<double> risks(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
      times[i] = outcomes_.time[batch[i].row];
      risks[i] = outputs(i, 0);
    }
    const double greatest = std::ranges::max(risks);
    for (double& risk : risks) risk -= greatest;
    exp_in_place(risks);
    const std::vector<Row> order = sorted_order(times);
    const auto died = [&](Row i) { return outcomes_.died[batch[i].row] != 0; };

    // From the last time back: each one's step of the hazard, and the part of it that its own deaths are spared.
    std::vector<double> hazards(batch.size());
    std::vector<double> spared(batch.size());
    std::vector<double> denominators;
    double at_risk = 0;
    double loss = 0;
    for (std::size_t end = order.size(), begin = end; end > 0; end = begin) {
      double deaths = 0;
      double of_deaths = 0;
      for (; begin > 0 && times[order[begin - 1]] == times[order[end - 1]]; --begin) {
        const Row i = order[begin - 1];
        at_risk += risks[i];
        deaths += died(i) ? 1 : 0;
        of_deaths += died(i) ? risks[i] : 0;
        loss -= died(i) ? outputs(i, 0) - greatest : 0;
      }
      for (int j = 0; j < deaths; ++j) {
        const double denominator = denominators.emplace_back(at_risk - j / deaths * of_deaths);
        hazards[begin] += 1 / denominator;
        spared[begin] += j / deaths / denominator;
      }
      std::fill(&spared[begin], spared.data() + end, spared[begin]);
    }
    const double share = 1 / std::max(1.0, static_cast<double>(denominators.size()));
    double hazard = 0;
    for (std::size_t k = 0; k < order.size(); ++k) {
      const Row i = order[k];
      hazard += hazards[k];
      outputs(i, 0) = share * (died(i) ? risks[i] * (hazard - spared[k]) - 1 : risks[i] * hazard);
    }
    log_in_place(denominators);
    return share * std::reduce(denominators.begin(), denominators.end(), loss);
  }

 private:
  const Outcomes& outcomes_;
};

class CoxTimeLoss final : public NetworkLoss {
 public:
  CoxTimeLoss(const Outcomes& outcomes, const Intervals& intervals)
      : outcomes_(outcomes), order_(sorted_order(outcomes.time)) {
    for (const double time : outcomes.time)
      inputs_.push_back(static_cast<float>(intervals.as_input(intervals.of(time))));
  }

  bool takes_time() const override { return true; }

  std::vector<Example> draw(std::span<const Row> rows, Random& random) const override {
    std::vector<std::uint8_t> is_used(order_.size());
    for (const Row row : rows) is_used[row] = 1;
    std::vector<Row> by_time = order_;
    std::erase_if(by_time, [&](Row row) { return is_used[row] == 0; });
    std::vector<std::pair<Row, Row>> pairs;
    for (std::size_t i = 0, first_tied = 0; i < by_time.size(); ++i) {
      if (outcomes_.time[by_time[i]] > outcomes_.time[by_time[first_tied]]) first_tied = i;
      if (outcomes_.died[by_time[i]] != 0)
        pairs.emplace_back(by_time[i], by_time[first_tied + random.below(by_time.size() - first_tied)]);
    }
    random.shuffle(pairs);
    std::vector<Example> examples;
    for (const auto& [dead, control] : pairs)
      examples.insert(examples.end(), {{dead, inputs_[dead]}, {control, inputs_[dead]}});
    return examples;
  }

  double evaluate(std::span<const Example> batch, Matrix& outputs) const override {
    const double share = 2 / static_cast<double>(batch.size());
    std::vector<double> odds(batch.size() / 2);
    for (std::size_t i = 0; i < odds.size(); ++i) odds[i] = outputs(2 * i + 1, 0) - outputs(2 * i, 0);
    exp_in_place(odds);
    for (std::size_t i = 0; i < odds.size(); ++i) {
      outputs(2 * i + 1, 0) = share * odds[i] / (1 + odds[i]);
      outputs(2 * i, 0) = -outputs(2 * i + 1, 0);
      odds[i] += 1;
    }
    log_in_place(odds);
    return share * std::reduce(odds.begin(), odds.end());
  }

 private:
  const Outcomes& outcomes_;
  std::vector<Row> order_;
  std::vector<float> inputs_;  ///< Each row's own time.
};

}  // namespace

std::vector<Example> NetworkLoss::draw(std::span<const Row> rows, Random& random) const {
  std::vector<Example> examples;
  examples.reserve(rows.size());
  for (const Row row : rows) examples.push_back({row});
  random.shuffle(examples);
  return examples;
}

std::unique_ptr<NetworkLoss> deepsurv_loss(const Outcomes& outcomes) {
  return std::make_unique<DeepSurvLoss>(outcomes);
}

std::unique_ptr<NetworkLoss> cox_time_loss(const Outcomes& outcomes, const Intervals& intervals) {
  return std::make_unique<CoxTimeLoss>(outcomes, intervals);
}

}  // namespace prognosa
