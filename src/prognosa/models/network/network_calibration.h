#pragma once

#include <span>
#include <vector>

#include "prognosa/models/network/network_model.h"

// What turns trained networks' outputs into risks of the right size. `x` is the training snapshots' inputs.
namespace prognosa {

/// A Cox kind's baseline hazard, with Efron's rule for ties. Each interval takes all its deaths and, weighted up, a
/// sample of the others who entered it: at most `sample`, or all with 0.
CumulativeHazard fit_network_baseline(const NetworkModel& model, const Matrix& x, const Outcomes& outcomes,
                                      std::size_t sample, std::uint64_t seed);

/// DeepHit's ranking loss distorts risks, and an early stop leaves small hazards too high. This is a logistic
/// recalibration at each interval's end, on the rows that each member held out.
std::vector<Correction> fit_network_corrections(const NetworkModel& model, const Matrix& x, const Outcomes& outcomes,
                                                std::span<const std::vector<Row>> held_out);

}  // namespace prognosa
