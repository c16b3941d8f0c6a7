#pragma once

// The fewest patients for developing a model, as R's pmsampsize gives it (Riley et al. 2019, Stat Med 38:1276-96).
namespace prognosa {

struct SampleSize {
  double r2;             ///< The Cox-Snell R-squared that was assumed.
  double for_shrinkage;  ///< Of at most 10%.
  double for_optimism;   ///< Of at most 0.05 in Nagelkerke's R-squared.
  double for_risk;       ///< To within 0.05 overall. Survival has none.

  double minimum() const;
};

/// A missing `r2` is taken as 15% of the greatest that there could be.
SampleSize binary_sample_size(double parameters, double prevalence, double r2);

/// `deaths_per_patient` is the death rate times the mean follow-up.
SampleSize survival_sample_size(double parameters, double deaths_per_patient, double r2);

}  // namespace prognosa
