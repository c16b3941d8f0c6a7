#pragma once

#include <span>
#include <vector>

#include "prognosa/base/parallel.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// The follow-up `(from, to]`.
struct Period {
  double from = 0;
  double to = infinity;
};

/// Rows in time order, so that the risk set of a death is every later position of its stratum.
/// A row that enters late stands there twice: at its exit, and at its entry with minus its weight, where the two
/// cancel.
struct RiskSets {
  /// A death time: its deaths, then the rows censored before the next. Long runs of censored rows are cut into steps
  /// with no deaths, to keep blocks small.
  struct Step {
    Row begin;
    Row deaths;
    double time;
    Row counted = 0;    ///< Its deaths that have any weight.
    double weight = 0;  ///< Their total.
  };

  /// Consecutive steps of one stratum, few enough to stay in cache.
  struct Block {
    std::size_t stratum;
    IndexRange steps;
  };

  /// Of the rows followed into `period`. `order` is `order_by_time(outcomes)`.
  RiskSets(const Outcomes& outcomes, std::span<const Row> order, Period period = {});
  explicit RiskSets(const Outcomes& outcomes) : RiskSets(outcomes, order_by_time(outcomes)) {}

  /// The same positions, with no weight for the rows that are `left_out`. One design then serves every fold.
  RiskSets without(const std::function<bool(Row)>& left_out) const;

  std::size_t size() const { return row.size(); }
  double weight_at(std::size_t position) const { return weight.empty() ? 1 : weight[position]; }
  IndexRange positions(const Block& block) const {
    return {steps[block.steps.begin].begin, steps[block.steps.end].begin};
  }

  /// Whether block `b` goes on from the one before it, in the same stratum.
  bool continues(std::size_t b) const {
    return b > 0 && b < blocks.size() && blocks[b - 1].stratum == blocks[b].stratum;
  }

  std::vector<Row> row;     ///< The row of `outcomes` at each position.
  std::vector<Step> steps;  ///< With one more, whose `begin` is the end.
  std::vector<Block> blocks;
  std::size_t source_rows;
  std::size_t strata;
  std::size_t deaths = 0;
  std::vector<double> weight;  ///< At each position. Empty if all are 1.

 private:
  void add(Row source, std::size_t stratum, double time, bool died);
  void weigh_steps();
};

}  // namespace prognosa
