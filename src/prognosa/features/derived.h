#pragma once

#include <span>
#include <vector>

#include "prognosa/features/input.h"

// `current_age()` and `charlson()`: values that a patient has at any time, without their being recorded.
namespace prognosa {

bool is_derived(const Expression& e);
Source derived_source(const Expression& call, const Cohort& cohort);

/// Sets the input's `derived` and `lookback`.
void set_derivation(const Expression& call, Input& input);

/// The inputs of one term: the value at each point, or its bins over the visits so far. Here a visit is a time from 0
/// on with any record.
std::vector<SharedColumn> read_derived(std::span<const Input> inputs, const Cohort& cohort, const Points& points);

}  // namespace prognosa
