#pragma once

#include <string>

#include "prognosa/tasks/task.h"

namespace prognosa::cli {

std::string program_help();
std::string task_help(const Task& task);

}  // namespace prognosa::cli
