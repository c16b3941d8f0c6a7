#pragma once

#include <span>
#include <string>

#include "prognosa/base/context.h"
#include "prognosa/cohort/load.h"
#include "prognosa/models/model_file.h"

namespace prognosa {

/// The records that snapshots under these settings, each a model's, look at.
RecordsNeeded records_needed_by(std::span<const Settings> settings);

/// The model that the interface holds under this name, or else that of the file.
SavedModel load_model(const Reader& reader, const std::string& place);

/// Reads and builds as much of a cohort as can be. If that finds no error, its code maps and eligibility follow.
Cohort inspect_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                      const RecordsNeeded& needed, Problems& problems, const Context& context);

/// A second cohort is read as the first is, but for `--where`, unless it is a study file that says otherwise.
Cohort load_other_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                         const Context& context, const RecordsNeeded& needed = {});

/// `inspect_cohort`, but refuses at the first error, and warns of what is left out.
Cohort load_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                   const Context& context, const RecordsNeeded& needed = {});

}  // namespace prognosa
