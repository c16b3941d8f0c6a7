#include "prognosa/trajectories/pooled_odds.h"

#include <algorithm>
#include <array>

namespace prognosa {
namespace {

/// The variables that part rows into groups, with each row's group: factors, and numbers that are all 0 or 1.
using Groupings = std::vector<std::pair<std::size_t, std::vector<std::int32_t>>>;

Groupings groupings_of(const Design& design) {
  Groupings groupings;
  for (std::size_t v = 0; v < design.variables.size(); ++v) {
    const Design::Variable& variable = design.variables[v];
    if (variable.columns.empty()) {
      groupings.emplace_back(v, variable.codes);
      continue;
    }
    const std::vector<double>& values = variable.columns.front()->numbers;
    if (!std::ranges::all_of(values, [](double value) { return value == 0 || value == 1 || is_missing(value); }))
      continue;
    std::vector<std::int32_t>& codes = groupings.emplace_back(v, values.size()).second;
    std::ranges::transform(values, codes.begin(), [](double value) {
      return is_missing(value) ? no_level : static_cast<std::int32_t>(value);
    });
  }
  return groupings;
}

/// Takes the weight off the rows of one-sided groups, and gives those groups.
std::vector<Row> leave_out_one_sided(std::span<const std::int32_t> groups, BinaryOutcomes& target) {
  std::vector<std::array<bool, 2>> seen(static_cast<std::size_t>(std::ranges::max(groups) + 1));
  for (std::size_t row = 0; row < groups.size(); ++row) {
    if (groups[row] >= 0 && target.weight[row] > 0) seen[groups[row]][target.happened[row]] = true;
  }
  const auto is_one_sided = [](const std::array<bool, 2>& sides) { return sides[0] != sides[1]; };
  std::vector<Row> one_sided = rows_where(seen.size(), [&](Row group) { return is_one_sided(seen[group]); });
  for (std::size_t row = 0; row < groups.size() && !one_sided.empty(); ++row) {
    if (groups[row] >= 0 && is_one_sided(seen[groups[row]])) target.weight[row] = 0;
  }
  return one_sided;
}

Matrix model_matrix(const Matrix& leading, const Design& design) {
  Matrix x(design.rows, 1 + leading.cols() + design.columns.size());
  design.for_each_block([&](IndexRange rows, const Matrix& block) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      x(row, 0) = 1;
      const auto out = std::ranges::copy(leading.row(row).first(leading.cols()), x.row(row).begin() + 1).out;
      std::ranges::copy(block.row(row - rows.begin).first(block.cols()), out);
    }
  });
  return x;
}

/// `near` is the fit to another imputation, if there is one yet.
PooledOdds fit_one(const Matrix& x, const Groupings& groupings, BinaryOutcomes target, const PooledOdds* near) {
  PooledOdds fit;
  for (bool again = true; again;) {
    again = false;
    for (const auto& [variable, groups] : groupings) {
      for (const Row level : leave_out_one_sided(groups, target))
        again |= fit.one_sided.emplace(variable, level).second;
    }
  }
  fit.cases = target.count(true);
  fit.patients = fit.cases + target.count(false);
  if (fit.cases == 0 || fit.cases == fit.patients) {
    fit.estimates.stop = Stop::infinite_coefficient;
    return fit;
  }
  const bool starts_near = near != nullptr && near->estimates.stop == Stop::converged && fit.one_sided.empty();
  fit.estimates = {
      LogisticLikelihood(x, target).maximise(starts_near ? near->estimates.coefficients : std::vector<double>()),
      {},
      1,
      static_cast<double>(fit.patients)};
  return fit;
}

}  // namespace

std::vector<PooledOdds> fit_pooled_odds(const Matrix& leading, std::span<const Design> designs,
                                        std::span<const BinaryOutcomes> targets) {
  std::vector<std::vector<PooledOdds>> fits(targets.size(), std::vector<PooledOdds>(designs.size()));
  const auto fit_design = [&](std::size_t d) {
    const Matrix x = model_matrix(leading, designs[d]);
    const Groupings groupings = groupings_of(designs[d]);
    for (std::size_t t = 0; t < targets.size(); ++t)
      fits[t][d] = fit_one(x, groupings, targets[t], d == 0 ? nullptr : fits[t].data());
  };
  fit_design(0);
  parallel_for(designs.size() - 1, [&](std::size_t d) { fit_design(d + 1); });

  std::vector<PooledOdds> pooled;
  for (const std::vector<PooledOdds>& own : fits) {
    std::vector<Estimates> estimates;
    PooledOdds& all = pooled.emplace_back(own.front());
    for (const PooledOdds& fit : own) {
      estimates.push_back(fit.estimates);
      all.one_sided.insert(fit.one_sided.begin(), fit.one_sided.end());
    }
    all.estimates = pool(estimates);
  }
  return pooled;
}

}  // namespace prognosa
