#pragma once

#include <span>

#include "prognosa/models/model.h"
#include "prognosa/stats/estimates.h"

namespace prognosa {

/// Of the coefficients `chosen`, which `names` go with. Those with no estimate, or no variance, have missing values.
Covariance covariance_of(const Estimates& estimates, std::span<const std::size_t> chosen,
                         std::vector<std::string> names);

/// The same for the last of the coefficients, one for each name.
Covariance covariance_of(const Estimates& estimates, std::vector<std::string> names);

/// `covariance`: any key, term, versus, covariance.
Table covariance_table(std::span<const Covariance> parts);

}  // namespace prognosa
