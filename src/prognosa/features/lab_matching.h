#pragma once

#include "prognosa/features/input.h"

// Finding a model's labs in a cohort that names or measures them in its own way.
namespace prognosa {

/// The cohort's name for the source: its own or, for a known lab, the one other spelling that is there.
std::string local_name(const Source& source, const Cohort& cohort);

/// What turns the series into the source's unit. Refuses several units, and one that cannot be converted.
double unit_factor(const Source& source, const Series& series, const std::string& file);

/// Refuses the values of a known lab that come with no unit, if their median shows that they are in another.
void require_usual_size(const Source& source, std::vector<double> values, const std::string& file);

}  // namespace prognosa
