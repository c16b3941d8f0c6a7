#include "prognosa/stats/partial_likelihood.h"

#include <algorithm>
#include <numeric>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// Each shard has a matrix of its own, so wide models get few.
std::size_t most_shards(std::size_t coefficients) {
  return std::clamp<std::size_t>(2'000'000 / (1 + coefficients * coefficients), 2, 32);
}

}  // namespace

PartialLikelihood::PartialLikelihood(const RiskSets& sets, const CoxDesign& design, Ties ties)
    : sets_(sets),
      design_(design),
      ties_(ties),
      shards_(sets.blocks.size(), 8, most_shards(design.expansion.size())),
      risks_(sets.size()),
      sums_(sets.steps.size() - 1),
      later_total_(sets.blocks.size()),
      later_sum_(sets.blocks.size(), design.x.cols()) {}

/// Sets the block's `r` and its own totals, and gives the sum of its deaths' linear predictors.
double PartialLikelihood::weigh_rows(std::size_t b, std::span<const double> effects, bool with_sums) {
  const RiskSets::Block& block = sets_.blocks[b];
  const IndexRange rows = sets_.positions(block);
  const RowBlock x = design_.x.block(rows.begin, rows.end);
  const std::span<double> risks = std::span(risks_).subspan(rows.begin, rows.size());
  multiply_rows(x, effects.data(), risks.data());
  if (!std::ranges::all_of(risks, [](double predictor) { return predictor < largest_predictor; })) return -infinity;

  double of_deaths = 0;
  for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
    const auto deaths = std::span(risks_).subspan(sets_.steps[k].begin, sets_.steps[k].deaths);
    of_deaths += sets_.weight.empty() ? std::reduce(deaths.begin(), deaths.end())
                                      : dot(deaths, std::span(sets_.weight).subspan(sets_.steps[k].begin));
  }
  exp_in_place(risks);
  for (std::size_t i = rows.begin; i < rows.end && !sets_.weight.empty(); ++i) risks_[i] *= sets_.weight[i];
  later_total_[b] = std::reduce(risks.begin(), risks.end());
  std::ranges::fill(later_sum_.row(b), 0.0);
  if (with_sums) add_weighted_rows(x, risks.data(), later_sum_.row(b).data());
  return of_deaths;
}

/// Turns each block's own totals into those of the blocks after it.
void PartialLikelihood::carry_totals_back() {
  double total = 0;
  std::vector<double> sum(later_sum_.stride());
  for (std::size_t b = sets_.blocks.size(); b-- > 0;) {
    if (!sets_.continues(b + 1)) {
      total = 0;
      std::ranges::fill(sum, 0.0);
    }
    total += std::exchange(later_total_[b], total);
    for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += std::exchange(later_sum_.row(b)[j], sum[j]);
  }
}

/// Sets the sums of the block's steps, and gives the sum of the logs of their denominators.
double PartialLikelihood::sum_steps(std::size_t b, std::vector<double>& denominators, std::vector<double>& weights) {
  const IndexRange steps = sets_.blocks[b].steps;
  denominators.clear();
  weights.clear();
  double total = later_total_[b];
  for (std::size_t k = steps.end; k-- > steps.begin;) {
    const RiskSets::Step& step = sets_.steps[k];
    const double* first = &risks_[step.begin];
    const double survivors = total + std::reduce(first + step.deaths, first + (sets_.steps[k + 1].begin - step.begin));
    total = survivors + std::reduce(first, first + step.deaths);
    if (step.counted == 0) continue;
    if (!(total > 0)) return infinity;  // late entries have cancelled every digit
    StepSums sums{.inverse_total = 1 / total};
    const double per_death = step.counted == 1 ? 1 : 1.0 / step.counted;
    const Row terms = ties_ == Ties::efron ? step.counted : 1;
    const double weight = ties_ == Ties::efron ? step.weight * per_death : step.weight;
    for (Row j = 0; j < terms; ++j) {
      const double f = j * per_death;
      denominators.push_back((1 - f) * total + f * survivors);
      weights.push_back(weight);
      const double inverse = j == 0 ? 1 : total / denominators.back();
      const double u = (1 - f) * inverse;
      const double v = f * inverse;
      sums.hazard += inverse;
      sums.spared += v;
      sums.uu += u * u;
      sums.uv += u * v;
      sums.vv += v * v;
    }
    sums_[k] = {sums.inverse_total,
                sums.hazard * weight * sums.inverse_total,
                sums.spared * weight * sums.inverse_total,
                sums.uu * weight,
                sums.uv * weight,
                sums.vv * weight};
  }
  log_in_place(denominators);
  return dot(denominators, weights);
}

double PartialLikelihood::evaluate(std::span<const double> coefficients, bool with_sums) {
  const Matrix effects = design_.expansion.column_effects(coefficients, design_.x.cols());
  const double numerators = ordered_sum(shards_, [&](IndexRange blocks) {
    double sum = 0;
    for (std::size_t b = blocks.begin; b < blocks.end; ++b) {
      sum += weigh_rows(b, effects.row(design_.expansion.varies() ? sets_.blocks[b].stratum : 0), with_sums);
    }
    return sum;
  });
  if (!std::isfinite(numerators)) return -infinity;
  carry_totals_back();
  return numerators - ordered_sum(shards_, [&](IndexRange blocks) {
           double sum = 0;
           std::vector<double> denominators;
           std::vector<double> weights;
           for (std::size_t b = blocks.begin; b < blocks.end; ++b) sum += sum_steps(b, denominators, weights);
           return sum;
         });
}

void PartialLikelihood::risk_set_sums(std::size_t b, Matrix& sums) const {
  const IndexRange rows = sets_.positions(sets_.blocks[b]);
  weighted_suffix_sums(design_.x.block(rows.begin, rows.end), &risks_[rows.begin], later_sum_.row(b).data(), sums);
}

Matrix PartialLikelihood::sum_over_steps(std::size_t rows, const AddStep& add) const {
  const Shards shards(sets_.blocks.size(), 8, 8);
  std::vector<Matrix> parts(shards.size());
  parallel_for(shards.size(), [&](std::size_t shard) {
    parts[shard] = Matrix(rows, design_.x.cols());
    Matrix sums(0, design_.x.cols());
    for (std::size_t b = shards[shard].begin; b < shards[shard].end; ++b) {
      risk_set_sums(b, sums);
      for (std::size_t k = sets_.blocks[b].steps.begin; k < sets_.blocks[b].steps.end; ++k) {
        const std::size_t first = sets_.steps[k].begin - sets_.positions(sets_.blocks[b]).begin;
        if (sets_.steps[k].counted > 0) add(k, sums.row(first), sums.row(first + sets_.steps[k].deaths), parts[shard]);
      }
    }
  });
  return sum_of(std::move(parts));
}

/// Adds up one shard's derivatives. With `e` each row's expected deaths, the score is `X'(died - e)`, and the
/// information is `X' diag(e) X` less the outer product of each death's mean `((1 - f) U + f V) / denominator`.
class PartialLikelihood::Accumulator {
 public:
  Accumulator(const PartialLikelihood& model, std::span<const double> step_weights, bool with_information)
      : model_(model),
        step_weights_(step_weights),
        score_(model.design_.x.stride()),
        information_(with_information ? model.design_.x.cols() : 0, model.design_.x.cols()),
        sums_(0, model.design_.x.cols()),
        means_(0, model.design_.x.cols()) {}

  double weight(std::size_t step) const { return step_weights_.empty() ? 1 : step_weights_[step]; }

  void add_rows(std::size_t b, double hazard) {
    const RiskSets& sets = model_.sets_;
    const IndexRange rows = sets.positions(sets.blocks[b]);
    expected_.resize(rows.size());
    residuals_.resize(rows.size());
    for (std::size_t k = sets.blocks[b].steps.begin; k < sets.blocks[b].steps.end; ++k) {
      hazard += weight(k) * model_.sums_[k].hazard;
      const std::size_t first_survivor = sets.steps[k].begin + sets.steps[k].deaths;
      for (std::size_t i = sets.steps[k].begin; i < sets.steps[k + 1].begin; ++i) {
        const double death = i < first_survivor ? weight(k) : 0;
        expected_[i - rows.begin] = model_.risks_[i] * (hazard - death * model_.sums_[k].spared);
        residuals_[i - rows.begin] = death * sets.weight_at(i) - expected_[i - rows.begin];
      }
    }
    const RowBlock x = model_.design_.x.block(rows.begin, rows.end);
    add_weighted_rows(x, residuals_.data(), score_.data());
    if (information_.rows() == 0) return;
    add_weighted_gram(x, expected_.data(), information_);
    subtract_means(b);
  }

  /// Completing the square turns a step's `d` outer products into at most two.
  void subtract_means(std::size_t b) {
    const RiskSets& sets = model_.sets_;
    const IndexRange steps = sets.blocks[b].steps;
    model_.risk_set_sums(b, sums_);
    means_.resize_rows(2 * steps.size());
    mean_weights_.clear();
    for (std::size_t k = steps.begin; k < steps.end; ++k) {
      if (sets.steps[k].counted == 0) continue;
      const StepSums& step = model_.sums_[k];
      const std::size_t first = sets.steps[k].begin - sets.steps[steps.begin].begin;
      const std::span<const double> u = sums_.row(first);
      const std::span<const double> v = sums_.row(first + sets.steps[k].deaths);
      const auto add_mean = [&](double of_u, double of_v, double size) {
        const std::span<double> mean = means_.row(mean_weights_.size());
        for (std::size_t j = 0; j < mean.size(); ++j) mean[j] = of_u * u[j] + of_v * v[j];
        mean_weights_.push_back(-weight(k) * size);
      };
      const double ratio = step.vv > 0 ? step.uv / step.uu : 0;
      add_mean(step.inverse_total, ratio * step.inverse_total, step.uu);
      if (step.vv > 0) add_mean(0, step.inverse_total, step.vv - ratio * step.uv);
    }
    add_weighted_gram(means_.block(0, mean_weights_.size()), mean_weights_.data(), information_);
  }

  /// Moves what has been added, which is in terms of columns, into `total`, which is in terms of coefficients.
  void expand_into(Derivatives& total, std::size_t stratum) {
    const Expansion& expansion = model_.design_.expansion;
    mirror_lower_triangle(information_);
    expansion.add_to(total.score, score_, stratum);
    expansion.add_to(total.information, information_, stratum);
    std::ranges::fill(score_, 0.0);
    information_.clear();
  }

 private:
  const PartialLikelihood& model_;
  std::span<const double> step_weights_;
  std::vector<double> score_;
  Matrix information_;
  Matrix sums_;
  Matrix means_;
  std::vector<double> expected_;
  std::vector<double> residuals_;
  std::vector<double> mean_weights_;
};

Derivatives PartialLikelihood::accumulate(std::span<const double> step_weights, bool with_information) const {
  std::vector<double> hazard_before(sets_.blocks.size());
  for (std::size_t b = 1; b < sets_.blocks.size(); ++b) {
    if (!sets_.continues(b)) continue;
    double hazard = hazard_before[b - 1];
    for (std::size_t k = sets_.blocks[b - 1].steps.begin; k < sets_.blocks[b - 1].steps.end; ++k) {
      hazard += (step_weights.empty() ? 1 : step_weights[k]) * sums_[k].hazard;
    }
    hazard_before[b] = hazard;
  }

  const std::size_t size = design_.expansion.size();
  std::vector<Derivatives> parts(shards_.size());
  parallel_for(shards_.size(), [&](std::size_t shard) {
    parts[shard] = {std::vector<double>(size), Matrix(with_information ? size : 0, size)};
    Accumulator accumulator(*this, step_weights, with_information);
    for (std::size_t b = shards_[shard].begin; b < shards_[shard].end; ++b) {
      accumulator.add_rows(b, hazard_before[b]);

      if (b + 1 == shards_[shard].end || (design_.expansion.varies() && !sets_.continues(b + 1))) {
        accumulator.expand_into(parts[shard], sets_.blocks[b].stratum);
      }
    }
  });
  for (const Derivatives& part : std::span(parts).subspan(1)) {
    parts[0].information += part.information;
    for (std::size_t j = 0; j < size; ++j) parts[0].score[j] += part.score[j];
  }
  return std::move(parts[0]);
}

Maximum PartialLikelihood::maximise(std::vector<double> start) {
  return maximise({.value = [this](std::span<const double> coefficients) { return evaluate(coefficients); },
                   .derivatives = [this] { return derivatives(); }},
                  std::move(start));
}

Maximum PartialLikelihood::maximise(Objective objective, std::vector<double> start) const {
  for (const std::size_t column : design_.expansion.column) {
    objective.reach.push_back(design_.largest[column]);
    objective.usual_information.push_back(0.01 * static_cast<double>(sets_.deaths) * design_.mean_square[column]);
  }
  start.resize(design_.expansion.size());
  return prognosa::maximise(objective, std::move(start));
}

}  // namespace prognosa
