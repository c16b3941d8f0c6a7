#pragma once

#include "prognosa/tasks/task.h"

namespace prognosa {

/// The task's main tables as plain text. Unless there is a report, those not shown whole are then named after
/// `others_lead`.
std::string for_a_person(const Task& task, const Results& results, std::size_t most_rows, std::string_view others_lead);

}  // namespace prognosa
