#include "prognosa/models/landmark/landmark_tables.h"

#include "prognosa/models/covariance_table.h"
#include "prognosa/models/regression.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/chi_squared_test.h"

namespace prognosa {
namespace {

/// A stratum with no snapshots has no estimate.
void add_effects(const LandmarkModel& model, std::span<const std::uint8_t> has_snapshots, const PeriodFit& fit,
                 std::size_t column, Table& effects) {
  const EffectLayout& layout = model.layout;
  std::vector<double> unit(layout.of_column.size());

  std::vector<double> contrast(layout.size());
  for (const double at : model.landmarks.starts) {
    unit[column] = has_snapshots[model.landmarks.stratum_of(at)];
    layout.expand(unit, at, contrast);
    effects.add_row(
        {{"period", fit.period.from}, {"term", model.predictors.encoding.columns()[column].name}, {"at", at}},
        hazard_ratio_cells(fit.estimates.contrast(contrast)));
  }
}

/// The robust Wald test that every basis coefficient of the term is 0.
ChiSquaredTest constant_effect_test(const LandmarkModel& model, const PeriodFit& fit, std::size_t term) {
  std::vector<std::size_t> tested;
  std::vector<double> estimates;
  for (std::size_t j = 0; j < model.layout.size(); ++j) {
    const std::size_t column = model.layout.column[j];
    if (model.predictors.encoding.columns()[column].term != term || j == model.layout.of_column[column].begin) continue;
    tested.push_back(j);
    estimates.push_back(fit.estimates.coefficients[j]);
  }
  return quadratic_test(estimates, submatrix(fit.estimates.variance, tested));
}

}  // namespace

std::vector<Covariance> landmark_covariances(const TrainingSet& set, const LandmarkModel& model,
                                             std::span<const PeriodFit> fits) {
  std::vector<std::size_t> constant;
  std::vector<std::string> names;
  for (std::size_t column = 0; column < set.columns().size(); ++column) {
    if (model.layout.varies(column)) continue;
    constant.push_back(model.layout.of_column[column].begin);
    names.push_back(set.columns()[column].name);
  }
  std::vector<Covariance> covariances;
  for (const PeriodFit& fit : fits)
    covariances.emplace_back(covariance_of(fit.estimates, constant, names)).key = {{"period", fit.period.from}};
  return covariances;
}

Results landmark_tables(const TrainingSet& set, const LandmarkModel& model, std::span<const PeriodFit> fits) {
  Table periods("periods");
  Table coefficients("coefficients", {"period", "term"});
  Table effects("effects", {"period", "term", "at"});
  Table tests("tests", {"period", "test", "term"});
  const Formula& formula = model.predictors.encoding.terms().formula();
  std::vector<std::uint8_t> has_snapshots(set.outcomes.strata);
  for (const std::int32_t stratum : set.outcomes.stratum) has_snapshots[stratum] = 1;
  double loglik = 0;
  for (const PeriodFit& fit : fits) {
    loglik += fit.estimates.loglik;
    periods.add_row({{"period", fit.period.from},
                     {"until", fit.period.to == infinity ? missing : fit.period.to},
                     {"patients_died", set.patients_dying(fit.period)},
                     {"loglik", fit.estimates.loglik}},
                    fit.path.points.empty() ? Cells() : Cells{{"lambda", fit.path.lambda}});
    for (std::size_t column = 0; column < set.columns().size(); ++column) {
      if (model.layout.varies(column)) {
        add_effects(model, has_snapshots, fit, column, effects);
        continue;
      }
      const std::size_t j = model.layout.of_column[column].begin;
      coefficients.add_row({{"period", fit.period.from}, {"term", set.columns()[column].name}},
                           hazard_ratio_cells(fit.estimates.coefficient(j)));
    }
    for (std::size_t term = 0; term < formula.terms.size(); ++term) {
      if (!formula.terms[term].varying || fit.estimates.variance.rows() == 0) continue;
      tests.add_row(
          {{"period", fit.period.from}, {"test", "constant-effect"}, {"term", formula.label(formula.terms[term])}},
          constant_effect_test(model, fit, term).cells());
    }
  }
  Table summary("summary");
  summary.add_row(set.summary(), {{"loglik", loglik}});
  Results results{.tables = {summary, periods, coefficients, effects, tests}};
  for (const PeriodFit& fit : fits) add_path(fit.path, {{"period", fit.period.from}}, results);
  return results;
}

}  // namespace prognosa
