#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/random.h"
#include "prognosa/cohort/cohort.h"

// Every split and resample is of whole patients.
namespace prognosa {

/// A random `fraction` of the patients who died and of those who did not, in rising order.
std::vector<Row> draw_test_patients(const Cohort& cohort, double fraction, Random random);

/// The rows below `count` that are not among the rising `rows`.
std::vector<Row> other_rows(std::span<const Row> rows, std::size_t count);

/// A fold below `folds` for each of the rising `patients`, by patient of the cohort, and `no_level` for the others and
/// for those with no outcome. Folds are balanced on deaths. The copies of a resampled patient share a fold.
std::vector<std::int32_t> draw_folds(const Cohort& cohort, std::span<const Row> patients, std::size_t folds,
                                     Random random);

/// Runs `work` on `count` cohorts drawn with replacement from the patients who have an outcome, each with its number
/// and a silent context. Where it is refused, as for an infinite coefficient, the others go on and there is one
/// warning.
void for_each_resample(const Cohort& cohort, std::size_t count, const std::string& label, const Context& context,
                       const std::function<void(const Cohort&, std::size_t, const Context&)>& work);

/// The cohort of these rising `patients`, with their records. One who is named twice is there twice.
Cohort take(const Cohort& cohort, std::span<const Row> patients);

}  // namespace prognosa
