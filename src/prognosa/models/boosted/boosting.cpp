#include "prognosa/models/boosted/boosting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "prognosa/base/random.h"

namespace prognosa {
namespace {

/// Boosters wait for each other this seldom.
constexpr std::size_t rounds_at_once = 10;

struct Member {
  std::vector<Row> held_out;
  double share = 0;  ///< Of all the held-out weight.
  std::optional<lightgbm::Booster> booster;
  std::vector<double> losses;
};

/// Scales the weights to a mean of 1, so that the ridge is free of their unit. Gives the overall log odds.
double normalise(BinaryOutcomes& outcomes) {
  std::array<double, 2> totals{};
  for (std::size_t row = 0; row < outcomes.weight.size(); ++row) totals[outcomes.happened[row]] += outcomes.weight[row];
  const double mean = (totals[0] + totals[1]) / static_cast<double>(outcomes.count(true) + outcomes.count(false));
  for (double& weight : outcomes.weight) weight /= mean;
  return std::log(totals[1] / totals[0]);
}

std::vector<Member> start_members(const lightgbm::Bins& bins, const BinaryOutcomes& outcomes, double start,
                                  const BoostingPlan& plan, std::uint64_t seed) {
  const std::vector<double>& weight = outcomes.weight;
  std::vector<Member> members(plan.patience == 0 ? 1 : BoostingPlan::folds);
  parallel_for(members.size(), [&](std::size_t m) {
    Member& member = members[m];
    std::vector<Row> training;
    for (Row row = 0; row < weight.size(); ++row) {
      if (weight[row] > 0)
        (plan.patience > 0 && std::cmp_equal(plan.fold[row], m) ? member.held_out : training).push_back(row);
    }
    for (const Row row : member.held_out) member.share += weight[row];
    member.share /= std::reduce(weight.begin(), weight.end());
    member.booster.emplace(bins, training, member.held_out, outcomes, start,
                           Random(seed, Stream::trees, m).below(1U << 30U));
    if (!member.held_out.empty()) member.losses.push_back(member.booster->held_out_loss());
  });
  return members;
}

/// Sets the result's rounds and losses.
void grow(std::vector<Member>& members, const BoostingPlan& plan, Boosting& result, const Context& context) {
  std::size_t grown = 0;
  while (grown < plan.most_rounds && (plan.patience == 0 || grown < result.rounds + plan.patience)) {
    const std::size_t more = std::min(rounds_at_once, plan.most_rounds - grown);
    parallel_for(members.size(), [&](std::size_t m) {
      for (std::size_t round = 0; round < more; ++round) {
        throw_if_stopped();
        members[m].booster->add_round();
        if (!members[m].held_out.empty()) members[m].losses.push_back(members[m].booster->held_out_loss());
      }
    });
    grown += more;
    if (plan.patience == 0) result.rounds = grown;
    for (std::size_t round = result.losses.size();
         round <= grown && round <= result.rounds + plan.patience && plan.patience > 0; ++round) {
      double& loss = result.losses.emplace_back();
      for (const Member& member : members) loss += member.held_out.empty() ? 0 : member.share * member.losses[round];
      if (loss < result.losses[result.rounds]) result.rounds = round;
    }
    context.show_progress(
        "Boosting", grown,
        std::min(plan.most_rounds, result.rounds + (plan.patience == 0 ? plan.most_rounds : plan.patience)));
  }
}

}  // namespace

Boosting boost_trees(const FeatureRows& x, const lightgbm::Bins& bins, BinaryOutcomes outcomes,
                     const BoostingPlan& plan, const Context& context) {
  const double start = normalise(outcomes);
  std::vector<Member> members = start_members(bins, outcomes, start, plan, context.seed);
  Boosting result{.gains = std::vector<double>(x.features)};
  grow(members, plan, result, context);

  std::vector<lightgbm::GrownTrees> grown(members.size());
  std::vector<double> log_odds(x.rows(), start);
  parallel_for(members.size(), [&](std::size_t m) {
    grown[m] = members[m].booster->first_rounds(result.rounds);
    const std::vector<double> sums = sum_of_trees(grown[m].trees, x, members[m].held_out);
    for (std::size_t i = 0; i < sums.size(); ++i) log_odds[members[m].held_out[i]] += sums[i];
  });
  if (plan.patience > 0) result.correction = fit_cautious_correction(log_odds, outcomes);

  const auto count = static_cast<double>(members.size());
  result.forest.intercept = result.correction.intercept + result.correction.slope * start;
  for (lightgbm::GrownTrees& own : grown) {
    for (std::size_t f = 0; f < x.features; ++f) result.gains[f] += own.gains[f] / count;
    for (Tree& tree : own.trees) {
      for (TreeNode& node : tree) node.value *= node.is_leaf() ? result.correction.slope / count : 1;
      result.forest.trees.push_back(std::move(tree));
    }
  }
  return result;
}

}  // namespace prognosa
