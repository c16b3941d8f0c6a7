#pragma once

namespace prognosa {

/// The normal quantile behind a 95% interval.
inline constexpr double z95 = 1.959963984540054;

double normal_quantile(double probability);

/// The two-sided p-value of a standard normal statistic.
double normal_p_value(double z);

/// The chance of a chi-squared value above `statistic`. Missing if there is no statistic or degree of freedom.
double chi_squared_p_value(double statistic, double df);

}  // namespace prognosa
