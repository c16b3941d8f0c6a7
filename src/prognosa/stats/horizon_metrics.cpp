#include "prognosa/stats/horizon_metrics.h"

#include <algorithm>
#include <bit>
#include <limits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/stats/horizon_metrics.cpp"
#include <hwy/foreach_target.h>
#include "prognosa/numeric/lanes-inl.h"
#include "prognosa/stats/calibration_lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {

/// Keeps 0 / 0 at 0 in a lane whose rows have run out.
constexpr double tiny = std::numeric_limits<double>::min();

/// Both Kaplan-Meier curves, and the weights that undo censoring (Gerds and Schumacher 2006).
template <class L>
struct Weighting {
  Weighting(const HorizonSample& sample, const LaneWeights& weights)
      : counts(weights.counts.data()),
        death_inverse_g(sample.deaths.size() * L::width),
        death_weight(death_inverse_g.size()),
        living_weight(weights.uncensored.empty() ? counts : weights.uncensored.data()) {
    for (std::size_t i = 0; i < sample.size(); ++i) rows += L::load(counts, i);
    // Taken a row at a time, the product over tied rows is the usual factor, and deaths leave before censorings.
    L at_risk = rows;
    L g = 1;
    for (std::size_t i = 0, death = 0; i < sample.first_living; ++i) {
      const L count = L::load(counts, i);
      const L staying = (count / at_risk.at_least(tiny)).complement();
      at_risk -= count;
      if (!sample.died(i)) {
        g *= staying;
        continue;
      }
      survival *= staying;
      const L inverse_g = g.if_above(0, L(1) / g, 0);
      const L weight = weights.uncensored.empty() ? count * inverse_g : L::load(weights.uncensored.data(), i);
      inverse_g.store(death_inverse_g.data(), death);
      weight.store(death_weight.data(), death++);
      deaths += weight;
    }
    living_rows = at_risk;
    if (weights.uncensored.empty()) {
      living_factor = L(1) / g;
      living = living_rows * living_factor;
    } else {
      for (std::size_t i = sample.first_living; i < sample.size(); ++i) living += L::load(living_weight, i);
    }
  }

  const double* counts;
  std::vector<double> death_inverse_g;  ///< By place in `sample.deaths`.
  std::vector<double> death_weight;     ///< Likewise.
  const double* living_weight;          ///< By row; still to be multiplied by `living_factor`.
  L living_factor = 1;
  L rows;
  L living_rows;
  L deaths;
  L living;
  L survival = 1;
};

/// The metrics of one model. Passes over the rows that several metrics share are made once.
template <class L>
class Scorer {
 public:
  Scorer(const HorizonSample& sample, const Weighting<L>& weighting, const PreparedRisks& model)
      : sample_(sample), w_(weighting), model_(model) {}

  L operator()(Metric metric) {
    if (model_.is_score && !is_rank_metric(metric)) return missing;
    switch (metric) {
      case Metric::c_antolini:
      case Metric::ibs:
        return missing;
      case Metric::auc:
        return auc();
      case Metric::brier:
        return brier();
      case Metric::ipa:
        return (brier() / null_brier()).complement();
      case Metric::scaled_brier:
        return (brier() / (mean_risk() * mean_risk().complement())).complement();
      case Metric::discrimination_slope:
        return sums().death_risk / w_.deaths - sums().living_risk / w_.living;
      case Metric::c_harrell:
        return concordances().harrell;
      case Metric::c_uno:
        return concordances().uno;
      case Metric::oe_ratio:
        return w_.survival.complement() / mean_risk();
      case Metric::calibration_slope:
        return model_.line ? CalibrationRefit<L, 1>(sample_, *model_.line, w_.counts).slope() : L(missing);
      case Metric::ici:
        if (!model_.curve) return missing;
        return CalibrationRefit<L, 2>(sample_, *model_.curve, w_.counts).total_distance(model_.risk) / w_.rows;
    }
    return missing;
  }

 private:
  struct Sums {
    L death_risk;
    L living_risk;
    L squared_error;
  };
  struct Concordances {
    L harrell;
    L uno;
  };

  /// The weight of the living at each rank.
  std::vector<double> living_by_rank(const double* weights) const {
    std::vector<double> by_rank(model_.ranks * L::width);
    for (std::size_t i = sample_.first_living; i < sample_.size(); ++i) {
      L::load(weights, i).add_to(by_rank.data(), model_.rank[i]);
    }
    return by_rank;
  }

  /// The weighted share of (death, living) pairs that the risks put in order, ties counting half (Hung and Chiang
  /// 2010).
  L auc() const {
    std::vector<double> beaten = living_by_rank(w_.living_weight);
    L below;
    for (std::size_t rank = 0; rank < model_.ranks; ++rank) {
      const L tied = L::load(beaten.data(), rank);
      (below + tied * 0.5).store(beaten.data(), rank);
      below += tied;
    }
    L area;
    for (std::size_t d = 0; d < sample_.deaths.size(); ++d) {
      area += L::load(w_.death_weight.data(), d) * L::load(beaten.data(), model_.rank[sample_.deaths[d]]);
    }
    return area / (w_.deaths * below);
  }

  const Sums& sums() {
    if (sums_) return *sums_;
    Sums sums;
    for (std::size_t i = sample_.first_living; i < sample_.size(); ++i) {
      const L weighted = L::load(w_.living_weight, i) * model_.risk[i];
      sums.living_risk += weighted;
      sums.squared_error += weighted * model_.risk[i];
    }
    sums.living_risk *= w_.living_factor;
    sums.squared_error *= w_.living_factor;
    for (std::size_t d = 0; d < sample_.deaths.size(); ++d) {
      const double risk = model_.risk[sample_.deaths[d]];
      sums.death_risk += L::load(w_.death_weight.data(), d) * risk;
      sums.squared_error += L::load(w_.death_weight.data(), d) * ((1 - risk) * (1 - risk));
    }
    return sums_.emplace(sums);
  }

  L brier() { return sums().squared_error / w_.rows; }

  /// Of giving everybody the Kaplan-Meier risk.
  L null_brier() const {
    const L risk = w_.survival.complement();
    return (w_.deaths * w_.survival * w_.survival + w_.living * risk * risk) / w_.rows;
  }

  L mean_risk() {
    if (mean_risk_) return *mean_risk_;
    L sum;
    for (std::size_t i = 0; i < sample_.size(); ++i) sum += L::load(w_.counts, i) * model_.risk[i];
    return mean_risk_.emplace(sum / w_.rows);
  }

  /// Each death by the horizon against everybody who outlived it, those censored at its time included. Uno's weighs a
  /// death by `1 / G(T-)^2` (Uno et al. 2011). Going back in time, a Fenwick tree counts the later rows below a rank.
  const Concordances& concordances() {
    if (concordances_) return *concordances_;
    std::vector<double> tied = living_by_rank(w_.counts);
    std::vector<double> tree = tied;
    const auto parent = [](std::size_t node) { return node | (node + 1); };
    for (std::size_t node = 0; node < model_.ranks; ++node) {
      if (parent(node) < model_.ranks) L::load(tree.data(), node).add_to(tree.data(), parent(node));
    }
    L later = w_.living_rows;
    Concordances ordered;
    Concordances pairs;
    std::size_t first_counted = sample_.first_living;
    for (std::size_t d = sample_.deaths.size(); d-- > 0;) {
      const Row row = sample_.deaths[d];
      const auto outlives = [&](std::size_t other) {
        return !sample_.died(other) || sample_.outcomes.time[other] > sample_.outcomes.time[row];
      };
      while (outlives(first_counted - 1)) {
        const L count = L::load(w_.counts, --first_counted);
        later += count;
        count.add_to(tied.data(), model_.rank[first_counted]);
        for (std::size_t node = model_.rank[first_counted]; node < model_.ranks; node = parent(node)) {
          count.add_to(tree.data(), node);
        }
      }
      L beaten = L::load(tied.data(), model_.rank[row]) * 0.5;
      for (std::size_t end = model_.rank[row]; end > 0; end &= end - 1) beaten += L::load(tree.data(), end - 1);
      const L count = L::load(w_.counts, row);
      const L inverse_g = L::load(w_.death_inverse_g.data(), d);
      const L uno_weight = count * inverse_g * inverse_g;
      ordered.harrell += count * beaten;
      pairs.harrell += count * later;
      ordered.uno += uno_weight * beaten;
      pairs.uno += uno_weight * later;
    }
    return concordances_.emplace(Concordances{ordered.harrell / pairs.harrell, ordered.uno / pairs.uno});
  }

  const HorizonSample& sample_;
  const Weighting<L>& w_;
  const PreparedRisks& model_;
  std::optional<Sums> sums_;
  std::optional<L> mean_risk_;
  std::optional<Concordances> concordances_;
};

template <class L>
void score_lanes(const HorizonSample& sample, std::span<const PreparedRisks> models, std::span<const Metric> metrics,
                 const LaneWeights& weights, double* out) {
  const Weighting<L> weighting(sample, weights);
  std::size_t next = 0;
  for (const PreparedRisks& model : models) {
    Scorer<L> scorer(sample, weighting, model);
    for (const Metric metric : metrics) {
      const L value = scorer(metric);
      const L finite = L(infinity).if_above(value.abs(), value, missing);
      weighting.living_rows.if_above(0, finite, missing).store(out, next++);
    }
  }
}

void score_metrics(const HorizonSample& sample, std::span<const PreparedRisks> models, std::span<const Metric> metrics,
                   const LaneWeights& weights, double* out) {
  if (weights.lanes == 1) {
    score_lanes<Lanes<1>>(sample, models, metrics, weights, out);
  } else {
    score_lanes<Lanes<resample_lanes>>(sample, models, metrics, weights, out);
  }
}

void weigh_rows(const HorizonSample& sample, std::vector<double>& out) {
  const std::vector<double> counts =
      sample.outcomes.weight.empty() ? std::vector(sample.size(), 1.0) : sample.outcomes.weight;
  const Weighting<Lanes<1>> weighting(sample, {.lanes = 1, .counts = counts});
  for (std::size_t d = 0; d < sample.deaths.size(); ++d) out[sample.deaths[d]] = weighting.death_weight[d];
  for (std::size_t i = sample.first_living; i < sample.size(); ++i)
    (weighting.living_factor * counts[i]).store(out.data(), i);
}

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(score_metrics);
HWY_EXPORT(weigh_rows);

std::vector<double> horizon_metrics(const HorizonSample& sample, std::span<const PreparedRisks> models,
                                    std::span<const Metric> metrics, const LaneWeights& weights) {
  std::vector<double> values(models.size() * metrics.size() * weights.lanes, missing);
  if (sample.has_living()) HWY_DYNAMIC_DISPATCH(score_metrics)(sample, models, metrics, weights, values.data());
  return values;
}

std::vector<double> kaplan_meier_weights(const HorizonSample& sample) {
  std::vector<double> weights(sample.size());
  HWY_DYNAMIC_DISPATCH(weigh_rows)(sample, weights);
  return weights;
}

}  // namespace prognosa
#endif
