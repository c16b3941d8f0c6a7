#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// `family.fit`. One that needs no results goes to a worker, if the cohort has copies on any.
Fit fit_anywhere(const Family& family, const Training& training, const Context& context);

/// The worker's side. `load` gives the cohort at a place, under the settings that it was first read with.
std::string do_fit_job(const std::string& job, const std::function<Cohort(const std::string&, const Settings&)>& load);

}  // namespace prognosa
