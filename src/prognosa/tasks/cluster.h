#pragma once

#include <span>

#include "prognosa/models/model.h"
#include "prognosa/tasks/task.h"

// The parts of tasks that run on many machines.
namespace prognosa {

/// Refuses an option that needs all the patients in one place.
void require_partitionable(const Settings& settings);

struct PartitionedFit : Fit {
  std::string text;  ///< Of its model file.
};

/// `fit`, where the request's cohort is a few witnesses, and its reader holds the partitions.
PartitionedFit fit_to_partitions(const Family& family, const Request& request, const Context& context);

/// A partition's part in that. The request is the same, but for the tables.
std::string answer_survey(const Request& request, std::span<const std::string> guests, const std::string& question);

std::string answer_fit_job(const Reader& reader, const std::string& job);

}  // namespace prognosa
