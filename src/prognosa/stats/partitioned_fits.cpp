#include "prognosa/stats/partitioned_fits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_bytes.h"
#include "prognosa/stats/exposures.h"
#include "prognosa/stats/partition_sums.h"

namespace prognosa {
namespace {

/// The partial likelihood needs only each cell's sums of `r` and `r x`. So one row, with their `r` and their weighted
/// mean `x`, stands for a cell in the usual code. The information then lacks just the scatter within cells.
class CondensedLikelihood {
 public:
  CondensedLikelihood(const PartitionedRows& rows, RiskSets cells, Expansion expansion, Ties ties)
      : partitions_(rows.partitions),
        columns_(rows.largest.size()),
        sets_(std::move(cells)),
        design_(sets_, {columns_, [](IndexRange, Matrix&) {}}, std::move(expansion)),
        condensed_(sets_, design_, ties),
        zeros_(design_.expansion.size()) {
    design_.largest = rows.largest;
    design_.mean_square = rows.mean_square;
    sets_.deaths = 0;
    for (RiskSets::Step& step : sets_.steps) sets_.deaths += step.counted = static_cast<Row>(step.weight);
    for (const RiskSets::Block& block : sets_.blocks) {
      for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
        const RiskSets::Step& step = sets_.steps[k];
        for (Row i = step.begin; i < sets_.steps[k + 1].begin; ++i)
          places_.push_back({sets_.row[i], block.stratum, i < step.begin + step.deaths});
      }
    }
  }

  PartitionedCoxFit fit(bool robust) {
    const Maximum maximum = condensed_.maximise({.value = [this](std::span<const double> at) { return evaluate(at); },
                                                 .derivatives = [this] { return derivatives(); }},
                                                {});
    PartitionedCoxFit fitted{.estimates = {maximum, {}, 1, static_cast<double>(sets_.deaths)}};
    if (maximum.stop != Stop::converged) return fitted;
    fitted.baselines = fit_baselines(condensed_, BaselineKind::hazard);
    add_uncertainty(condensed_, {}, fitted.baselines);
    if (robust) {
      fitted.scores = std::make_shared<ScoreQuestion>(score_question(maximum.variance));
      fitted.estimates.variance =
          sandwich(maximum.variance, joint_scores(partitions_, std::array{fitted.scores.get()}));
      cluster_variances(fitted.baselines);
    }
    return fitted;
  }

 private:
  std::size_t effects_row(std::size_t stratum) const { return design_.expansion.varies() ? stratum : 0; }

  double evaluate(std::span<const double> coefficients) {
    effects_ = design_.expansion.column_effects(coefficients, columns_);
    const Matrix sums = ask(partitions_, Question::risk_sums, places_, {effects_}, columns_ + 1);
    if (death_totals_.rows() == 0) keep_death_totals(sums);
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const double total = sets_.weight[i] = sums(i, columns_);
      if (!std::isfinite(total)) return -infinity;
      for (std::size_t j = 0; j < columns_; ++j) design_.x(i, j) = total > 0 ? sums(i, j) / total : 0;
    }
    double numerators = 0;
    for (std::size_t g = 0; g < effects_.rows(); ++g) numerators += dot(death_totals_.row(g), effects_.row(g));
    return numerators + condensed_.evaluate(zeros_);
  }

  /// The search starts at 0, where every `r` is 1.
  void keep_death_totals(const Matrix& sums) {
    death_totals_ = Matrix(effects_.rows(), columns_);
    for (std::size_t i = 0; i < places_.size(); ++i) {
      for (std::size_t j = 0; j < columns_ && places_[i].died; ++j)
        death_totals_(effects_row(places_[i].group), j) += sums(i, j);
    }
  }

  Derivatives derivatives() {
    std::vector<double> less_expected(places_.size());
    for_each_exposure(condensed_, {0, sets_.blocks.size()}, [&](Row i, std::size_t, const Exposure& exposure) {
      places_[i].value = exposure.hazard;
      less_expected[i] = -exposure.hazard * sets_.weight[i];
    });
    const Matrix grams = ask(partitions_, Question::exposed_gram, places_, {effects_}, columns_);
    Matrix scores = death_totals_;
    std::vector<Matrix> scatters(effects_.rows(), Matrix(columns_, columns_));
    for (std::size_t i = 0; i < grams.rows(); ++i)
      std::ranges::copy(grams.row(i), scatters[i / columns_].row(i % columns_).begin());
    for (const RiskSets::Block& block : sets_.blocks) {
      const IndexRange own = sets_.positions(block);
      const RowBlock x = design_.x.block(own.begin, own.end);
      add_weighted_rows(x, &less_expected[own.begin], scores.row(effects_row(block.stratum)).data());
      add_weighted_gram(x, &less_expected[own.begin], scatters[effects_row(block.stratum)]);
    }
    Derivatives total{zeros_, condensed_.derivatives().information};
    for (std::size_t g = 0; g < scatters.size(); ++g) {
      mirror_lower_triangle(scatters[g]);
      design_.expansion.add_to(total.score, scores.row(g), g);
      design_.expansion.add_to(total.information, scatters[g], g);
    }
    return total;
  }

  /// After `derivatives`, which leaves the places their hazards.
  ScoreQuestion score_question(const Matrix& bread) const {
    Matrix weighted(places_.size(), columns_);
    Matrix death_means(places_.size(), columns_);
    for_each_exposure(condensed_, {0, sets_.blocks.size()}, [&](Row i, std::size_t, const Exposure& exposure) {
      std::ranges::copy(exposure.weighted, weighted.row(i).begin());
      std::ranges::copy(exposure.death_mean, death_means.row(i).begin());
    });
    return {places_, effects_, std::move(weighted), std::move(death_means), design_.expansion, bread};
  }

  void cluster_variances(std::vector<Baseline>& baselines) {
    for (std::size_t k = 0; k + 1 < sets_.steps.size(); ++k) {
      const RiskSets::Step& step = sets_.steps[k];
      for (Row i = step.begin; i < step.begin + step.deaths; ++i)
        places_[i].value = condensed_.step_sums()[k].hazard / step.weight;
    }
    const Matrix gains = ask(partitions_, Question::hazard_squares, places_, {}, places_.size());
    const auto gain = [&](std::size_t, std::size_t k) {
      const auto own = gains.row(0).subspan(sets_.steps[k].begin, sets_.steps[k].deaths);
      return std::reduce(own.begin(), own.end());
    };
    set_variances(sets_, gain, baselines);
  }

  const Partitions& partitions_;
  std::size_t columns_;
  RiskSets sets_;
  CoxDesign design_;
  PartialLikelihood condensed_;
  std::vector<double> zeros_;
  std::vector<Place> places_;  ///< By position.
  Matrix effects_;
  Matrix death_totals_;  ///< The sum of the deaths' `x`, by row of effects.
};

}  // namespace

// Each fit's strata become further strata of one wide fit, in which only its own coefficients have factors.
Matrix joint_scores(const Partitions& partitions, std::span<const ScoreQuestion* const> fits) {
  const Expansion& expansion = fits.front()->expansion;
  const std::size_t groups = expansion.factor.rows();
  const std::size_t columns = fits.front()->effects.cols();
  ScoreQuestion all{{},
                    Matrix(0, columns),
                    Matrix(0, columns),
                    Matrix(0, columns),
                    {{}, Matrix(fits.size() * groups, fits.size() * expansion.size())}};
  const auto append = [](const Matrix& rows, Matrix& to) {
    to.resize_rows(to.rows() + rows.rows());
    std::copy_n(rows.block().data, rows.rows() * rows.stride(), to.row(to.rows() - rows.rows()).data());
  };
  for (std::size_t f = 0; f < fits.size(); ++f) {
    for (Place place : fits[f]->places) {
      place.group = f * groups + (expansion.varies() ? place.group : 0);
      all.places.push_back(place);
    }
    append(fits[f]->effects, all.effects);
    append(fits[f]->weighted, all.weighted);
    append(fits[f]->death_means, all.death_means);
    for (std::size_t g = 0; g < groups; ++g)
      std::copy_n(expansion.factors(g).begin(), expansion.size(),
                  &all.expansion.factor(f * groups + g, all.expansion.size()));
    std::ranges::copy(expansion.column, std::back_inserter(all.expansion.column));
  }
  return ask(partitions, Question::cox_scores, all.places,
             {all.effects, all.weighted, all.death_means, all.expansion.factor, row_matrix(all.expansion.column)},
             all.expansion.size());
}

std::size_t PartitionedRows::patients_in(std::span<const Row> cells) const {
  std::vector<Place> places;
  for (const Row cell : cells) places.push_back({cell});
  return static_cast<std::size_t>(ask(partitions, Question::patients, places, {}, 1)(0, 0));
}

PartitionedCoxFit fit_partitioned_cox(const PartitionedRows& rows, RiskSets cells, Expansion expansion, Ties ties,
                                      bool robust) {
  return CondensedLikelihood(rows, std::move(cells), std::move(expansion), ties).fit(robust);
}

Estimates fit_partitioned_logistic(const PartitionedRows& rows, const BinaryOutcomes& cells,
                                   std::span<const double> counts, bool robust) {
  const std::size_t size = rows.largest.size() + 1;
  std::vector<Place> places;
  for (Row cell = 0; cell < counts.size(); ++cell)
    places.push_back({cell, 0, cells.happened[cell] != 0, cells.weight[cell] / counts[cell]});
  Matrix sums;
  Objective objective{.value =
                          [&](std::span<const double> at) {
                            sums = ask(rows.partitions, Question::logistic, places, {row_matrix(at)}, size);
                            return sums(size + 1, 0);
                          },
                      .derivatives =
                          [&] {
                            Derivatives derivatives{
                                {sums.row(size).begin(), sums.row(size).begin() + static_cast<std::ptrdiff_t>(size)},
                                sums};
                            derivatives.information.resize_rows(size);
                            return derivatives;
                          },
                      .reach = rows.largest,
                      .usual_information = std::vector<double>(size)};
  objective.reach.insert(objective.reach.begin(), 0);
  std::vector<double> start(size);
  start[0] = cells.log_odds();
  Estimates estimates{maximise(objective, start), {}, 1, std::reduce(counts.begin(), counts.end())};
  if (robust && estimates.stop == Stop::converged)
    estimates.variance = sandwich(estimates.variance, ask(rows.partitions, Question::logistic_scores, places,
                                                          {row_matrix(estimates.coefficients)}, size));
  return estimates;
}

}  // namespace prognosa
