#pragma once

#include "prognosa/deployment/worklist.h"
#include "prognosa/tasks/task.h"

// The weekly list, which `worklist` and `serve` both make.
namespace prognosa {

OptionGroup worklist_option_group();

/// The settings that a list and a card share.
Screening screening_for(const DeployedModel& model, const Settings& settings);

/// A model that is named after its file.
DeployedModel load_deployed_model(const Reader& reader, const std::string& place);

/// Refuses a cohort with no index dates.
void require_index_dates(const Cohort& cohort);

/// Reads the cohort and the other tables that the settings name, and refuses any that is out of date.
std::pair<Worklist, Cohort> read_worklist(const DeployedModel& model, const Reader& reader, const std::string& place,
                                          const Settings& settings, const Context& context);

}  // namespace prognosa
