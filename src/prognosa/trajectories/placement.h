#pragma once

#include <string>
#include <vector>

#include "prognosa/trajectories/trajectory_model.h"

namespace prognosa {

/// Some patients' trajectories, placed by a model: what every table of `trajectories` is made from.
struct Placement {
  const Cohort& cohort;
  const Settings& settings;
  const Trajectories& trajectories;
  const TrajectoryModel& model;
  std::vector<Row> fitted;  ///< The trajectories that the model came from. The others were projected.
  Projection projection = model.project(trajectories.scaled);
  std::vector<std::string> names = model.cluster_names();

  std::size_t size() const { return trajectories.size(); }
};

}  // namespace prognosa
