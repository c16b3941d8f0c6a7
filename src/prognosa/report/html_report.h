#pragma once

#include <string>
#include <utility>
#include <vector>

#include "prognosa/base/results.h"

namespace prognosa {

struct ReportHeading {
  std::string title;
  std::vector<std::pair<std::string, std::string>> methods;  ///< What was run, a line for each choice.
  bool shows_patients = false;
};

/// One page that holds its styles, scripts and charts, and asks nothing of the network. It shows whichever tables the
/// results have, except any that lists patients.
std::string html_report(const Results& results, const ReportHeading& heading);

}  // namespace prognosa
