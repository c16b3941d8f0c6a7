#pragma once

namespace prognosa {

/// The normal quantile behind a 95% interval.
inline constexpr double z95 = 1.959963984540054;

double normal_quantile(double probability);

/// `-log` of the chance that a standard normal value is above `z`, accurate in both tails.
double normal_cumulative_hazard(double z);

/// The two-sided p-value of Student's t, and the quantile behind its 95% interval. With infinite `df` they are the
/// normal's.
double t_p_value(double t, double df);
double t95(double df);

double chi_squared_quantile(double probability, double df);

/// The chance of a chi-squared value above `statistic`. Missing if there is no statistic or degree of freedom.
double chi_squared_p_value(double statistic, double df);

}  // namespace prognosa
