#include <algorithm>

#include "prognosa/base/random.h"
#include "prognosa/evaluation/estimate_sums.h"
#include "prognosa/explanation/explanations.h"

namespace prognosa {
namespace {

constexpr std::size_t shuffles = 5;

struct Loss {
  Estimate ipa;
  Estimate auc;
};

/// By horizon.
std::vector<Loss> losses_without(std::size_t input, const SwappedInputs& swapped, const TestSet& test,
                                 const Predictions& intact, std::size_t resamples, std::uint64_t seed) {
  std::vector<Predictions> predictions{intact};
  for (std::size_t shuffle = 0; shuffle < shuffles; ++shuffle) {
    std::vector<Row> donors = all_rows(test.points.size());
    Random(seed, Stream::explanation, shuffle).shuffle(donors);
    predictions.push_back({.is_score = intact.is_score, .risk = swapped.risks({{input, {donors}}}, test.horizons)});
  }
  const ScoringPlan plan{.metrics = {Metric::ipa, Metric::auc}, .resamples = resamples, .calibrate = false};
  std::vector<Loss> losses;
  for (const Scores& scores : score(test, predictions, plan, {.seed = seed})) {
    const auto loss_of = [&](std::size_t metric) {
      std::vector<Estimate> shuffled;
      for (const ModelScores& model : std::span(scores.models).subspan(1)) shuffled.push_back(model.metrics[metric]);
      return difference(scores.models.front().metrics[metric], weighted_mean(shuffled));
    };
    losses.push_back({intact.is_score ? Estimate() : loss_of(0), loss_of(1)});
  }
  return losses;
}

}  // namespace

Table permutation_importance(const SwappedInputs& swapped, std::span<const double> horizons, std::size_t resamples,
                             const Context& context) {
  const TestSet test(swapped.cohort, swapped.points, {.grid = {swapped.points.at.front()}},
                     {horizons.begin(), horizons.end()});
  const Predictions intact{.is_score = swapped.model->traits().output == Output::score,
                           .risk = swapped.risks({}, horizons)};
  std::vector<std::vector<Loss>> losses(swapped.inputs.size());
  Progress progress(context, "Shuffling inputs", losses.size());
  parallel_for(losses.size(), [&](std::size_t input) {
    losses[input] = losses_without(input, swapped, test, intact, resamples, context.seed);
    progress.step();
  });
  std::vector<Row> order = all_rows(losses.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row input) {
    double sum = 0;
    for (const Loss& loss : losses[input]) {
      const double value = (intact.is_score ? loss.auc : loss.ipa).value;
      sum += is_missing(value) ? 0 : value;
    }
    return sum;
  });
  Table table("permutation_importance");
  for (const Row input : order) {
    for (std::size_t h = 0; h < horizons.size(); ++h) {
      Cells cells = interval_cells(losses[input][h].ipa, {"ipa_lost", "lower", "upper"});
      cells.emplace_back("auc_lost", losses[input][h].auc.value);
      table.add_row({{"horizon", horizons[h]}, {"term", swapped.inputs[input].name}}, cells);
    }
  }
  return table;
}

}  // namespace prognosa
