#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prognosa/tasks/task.h"

namespace prognosa::cli {

struct Command {
  const Task* task = nullptr;
  std::vector<std::string> arguments;
  Settings settings;
  bool as_json = false;

  /// Help or the version, to print in place of running a task.
  std::optional<std::string> reply;
};

/// `words` follow the program's name.
Command parse_command(const std::vector<std::string>& words);

}  // namespace prognosa::cli
