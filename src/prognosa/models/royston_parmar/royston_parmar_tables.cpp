#include "prognosa/models/royston_parmar/royston_parmar_tables.h"

#include <cmath>

#include "prognosa/models/regression.h"
#include "prognosa/models/royston_parmar/royston_parmar_model.h"
#include "prognosa/stats/baseline.h"

namespace prognosa {
namespace {

Cells describe(const Candidate& candidate) {
  return {{"scale", name_of(candidate.scale)}, {"knots", candidate.interior_knots()}};
}

Cells measures_of(const Candidate& candidate, std::size_t deaths) {
  const double loglik = candidate.fault.empty() ? candidate.loglik : missing;
  Cells cells = information_criteria(loglik, candidate.estimates.estimated(), deaths);
  cells.insert(cells.begin(), {"loglik", loglik});
  cells.emplace_back("r2_d", candidate.fault.empty() ? candidate.r2_d : missing);
  return cells;
}

/// The spline where the columns are 0, as `flexsurv` gives it, and not at their centres.
Table spline_table(const TrainingSet& set, const Candidate& chosen, std::span<const std::string> names) {
  Table table("spline");
  const std::size_t knots = chosen.knots.size();
  const std::vector<std::size_t> varying = varying_columns(set.predictors.encoding);
  for (std::size_t k = 0; k < knots; ++k) {
    std::vector<double> weights(names.size());
    weights[k] = 1;
    for (std::size_t j = 0; k == 0 && j < set.columns().size(); ++j) weights[knots + j] = -set.columns()[j].centre;
    for (std::size_t v = 0; k == 1 && v < varying.size(); ++v)
      weights[knots + set.columns().size() + v] = -set.columns()[varying[v]].centre;
    const Contrast gamma = chosen.estimates.contrast(weights);
    table.add_row({{"term", names[k]},
                   {"estimate", gamma.estimate},
                   {"se", std::sqrt(gamma.variance)},
                   {"log_knot", chosen.knots[k]}});
  }
  return table;
}

Table baseline_table(const Candidate& chosen, const CumulativeHazard& cox) {
  constexpr std::size_t most_rows = 200;
  Table table("baseline", {"time", "royston_parmar", "cox"});
  const RisingSpline spline(chosen.knots, std::span(chosen.estimates.coefficients).first(chosen.knots.size()));
  for (std::size_t k = 0; k < cox.times.size(); k += 1 + cox.times.size() / most_rows) {
    table.add_row({{"time", cox.times[k]},
                   {"royston_parmar", std::exp(-cumulative_hazard_of(chosen.scale, spline(std::log(cox.times[k]))))},
                   {"cox", std::exp(-cox.values[k])}});
  }
  return table;
}

}  // namespace

CumulativeHazard cox_baseline(const TrainingSet& set) {
  const RiskSets sets(set.outcomes);
  const CoxDesign design(sets, set.designs.front().source());
  PartialLikelihood likelihood(sets, design, Ties::efron);
  if (likelihood.maximise().stop != Stop::converged) return {};
  return fit_baselines(likelihood, BaselineKind::hazard).front().hazard;
}

Results royston_parmar_tables(const TrainingSet& set, std::span<const Candidate> candidates, const Candidate& chosen,
                              bool robust, const CumulativeHazard& cox) {
  Results results;
  const std::size_t deaths = set.outcomes.deaths();
  Cells summary = set.summary();
  std::ranges::copy(describe(chosen), std::back_inserter(summary));
  const bool has_criteria = !robust && set.designs.size() == 1;
  results.table("summary").add_row(
      summary, has_criteria ? measures_of(chosen, deaths) : Cells{{"loglik", chosen.estimates.loglik}});

  const std::vector<std::string> names = coefficient_names(set.predictors.encoding, chosen.knots.size());
  Table& coefficients = results.tables.emplace_back(Table("coefficients", {"term"}));
  for (std::size_t j = chosen.knots.size(); j < names.size(); ++j) {
    const Contrast contrast = chosen.estimates.coefficient(j);
    const bool is_hazard_ratio = chosen.scale == Scale::hazard && varying_columns(set.predictors.encoding).empty();
    coefficients.add_row({{"term", names[j]}}, is_hazard_ratio ? hazard_ratio_cells(contrast) : wald_cells(contrast));
  }
  results.tables.push_back(spline_table(set, chosen, names));
  Table& searched = results.table("candidates");
  for (const Candidate& candidate : candidates) {
    Cells cells = measures_of(candidate, deaths);
    cells.push_back(candidate.fault.empty() ? Cell("note", missing) : Cell("note", candidate.fault));
    searched.add_row(describe(candidate), cells);
  }
  results.tables.push_back(baseline_table(chosen, cox));
  return results;
}

}  // namespace prognosa
