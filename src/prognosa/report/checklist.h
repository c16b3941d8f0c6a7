#pragma once

#include <map>
#include <string>
#include <vector>

#include "prognosa/report/html_report.h"

namespace prognosa {

/// The items of TRIPOD+AI (Collins et al. 2024, BMJ 385:e078378), in our own words. One with no answer is for the
/// author.
std::vector<ChecklistItem> tripod_checklist(const std::map<std::string, std::string>& answers);

}  // namespace prognosa
