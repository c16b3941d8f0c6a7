#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/points.h"

// What a comparison does where it is not told. The rules are in docs/studies.md.
namespace prognosa {

/// The shortest three round horizons that these patients have enough deaths and survivors for.
std::vector<double> choose_horizons(const Cohort& cohort, std::span<const Row> patients, const Context& context);

/// Time 0, or when half have entered, and if there are later records, a few round times while enough patients are left.
Times choose_times(const Cohort& cohort, std::span<const Row> patients, double longest_horizon);

/// A formula of the covariates, common measurements and common events. Says what it leaves out, and why.
std::string choose_terms(const Cohort& cohort, std::span<const Row> patients, const Times& times,
                         std::span<const std::string> set_aside, const Context& context);

}  // namespace prognosa
