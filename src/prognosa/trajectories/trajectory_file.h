#pragma once

#include <string>

#include "prognosa/trajectories/trajectory_model.h"

namespace prognosa {

/// Versioned JSON that holds no patient.
std::string trajectory_file_text(const TrajectoryModel& model);
TrajectoryModel read_trajectory_file(const std::string& file);

}  // namespace prognosa
