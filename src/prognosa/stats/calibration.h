#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/chi_squared_test.h"
#include "prognosa/stats/horizon_sample.h"
#include "prognosa/stats/kaplan_meier.h"

namespace prognosa {

struct CalibrationGroup {
  int tenth = 0;
  std::size_t rows = 0;
  double deaths = 0;
  double expected = missing;
  double predicted = 0;
  double observed = missing;
  double lower = missing;
  double upper = missing;
};

struct Calibration {
  std::vector<CalibrationGroup> groups;  ///< Equal risks stay together, so some tenths may be absent.
  ChiSquaredTest test;
};

/// Crowson et al. (2016): in each tenth of risk, a Poisson model of the deaths by the horizon with the log of
/// `expected` as offset. `expected[row]` is the model's cumulative hazard over the row's own follow-up to the horizon.
/// The observed risk is the predicted one with its hazard multiplied by deaths over expected. The Wald test is that
/// every such ratio is 1. Errors are clustered by `patient[row]`, which is empty if each row is another patient.
Calibration poisson_calibration(const HorizonSample& sample, const PreparedRisks& model,
                                std::span<const double> expected, std::span<const Row> patient);

struct RiskEstimate {
  double risk = missing;
  double lower = missing;
  double upper = missing;
};

/// One minus `curve`, which is of these `rows`, with its log interval. Errors are clustered as above.
RiskEstimate observed_risk(const KaplanMeier& curve, const Outcomes& outcomes, std::span<const Row> rows,
                           double horizon, std::span<const Row> patient);

/// For risks that come without a curve: Kaplan-Meier in each tenth, with a log interval, and no test.
Calibration kaplan_meier_calibration(const HorizonSample& sample, const PreparedRisks& model,
                                     std::span<const Row> patient);

}  // namespace prognosa
