#pragma once

#include <string>
#include <utility>
#include <vector>

#include "prognosa/base/results.h"

namespace prognosa {

struct ChecklistItem {
  std::string item;
  std::string topic;
  std::string status;
  std::string answer;
};

struct ReportHeading {
  std::string title;
  std::vector<std::pair<std::string, std::string>> methods;  ///< What was run, a line for each choice.
  bool shows_patients = false;
  std::string paragraph;  ///< The methods, as a paper would give them.
  std::vector<ChecklistItem> checklist;
};

/// One page that holds its styles, scripts and charts, and asks nothing of the network. It shows whichever tables the
/// results have, except any that lists patients, and hides counts from 1 to under `min_count`.
std::string html_report(const Results& results, const ReportHeading& heading, std::size_t min_count);

}  // namespace prognosa
