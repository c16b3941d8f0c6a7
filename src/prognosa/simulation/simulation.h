#pragma once

#include <cstdint>

#include "prognosa/base/results.h"

// Cohorts with known truth. Each gives its cohort's tables, and `truth`: the effects that made them.
// A patient's draws depend on the seed and the patient's number alone.
namespace prognosa {

struct LungCohort {
  std::size_t patients = 2000;

  /// The standard deviation, in g/dL, of albumin's swings about a patient's own level. ECOG swings with it.
  /// At 0 both are constant, so every landmark and period has the true effects.
  double swing = 0.45;

  /// How much the effects of albumin and ECOG grow over the first year: 0.5 is by half.
  double growth = 0.5;
};

/// Advanced lung cancer, followed for up to 4 years. Each week the hazard follows that week's albumin and ECOG, which
/// are seen at about one visit a month.
Results simulate_lung(const LungCohort& cohort, std::uint64_t seed);

/// Hospice patients, all followed to death, whose log-normal survival in whole days depends on the Palliative
/// Performance Scale and on age. Its truth is on the probit scale.
Results simulate_hospice(std::size_t patients, std::uint64_t seed);

struct LabCohort {
  std::size_t patients = 2000;
  std::size_t labs = 40;
  bool decedents = false;  ///< Everybody dies, and has visits only in the last year.
};

/// Routine labs at about weekly visits, which drift as death nears. Albumin, LDH and neutrophils drift the most.
Results simulate_labs(const LabCohort& cohort, std::uint64_t seed);

/// Cancer patients with labs at about monthly visits. Before death 64% decline over the last year, and the others in
/// the last month. The table `planted` tells which, and end-of-life care follows from it, as events.
Results simulate_decline(std::size_t patients, std::uint64_t seed);

/// Treatments, adverse events and diagnosis codes. With a `signal` of 0 they say nothing of death, and above it the
/// last two follow a hidden frailty. The `final_` columns count up to death, as a predictor never may.
Results simulate_claims(std::size_t patients, double signal, std::uint64_t seed);

/// Independent normal covariates, a Weibull hazard, and no records.
Results simulate_flat(std::size_t patients, std::size_t covariates, std::uint64_t seed);

/// Spreads the patients' index dates over the three years before `date`, and cuts off all that would come after it.
void extract_on(double date, std::uint64_t seed, Results& simulated);

}  // namespace prognosa
