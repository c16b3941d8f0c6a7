#pragma once

#include "prognosa/models/logistic/logistic_model.h"
#include "prognosa/models/panel/candidate_labs.h"
#include "prognosa/models/panel/panel_choice.h"

namespace prognosa {

/// `panels`: the best `top` of `size` at each horizon. `sizes`: the best one of each size up to it.
void add_search_tables(PanelSearch& search, const CandidateLabs& labs, std::span<const double> horizons,
                       std::size_t size, std::size_t top, Results& results);

/// `choice`: the contenders for all horizons.
Table choice_table(const PanelChoice& choice, const CandidateLabs& labs);

/// `coefficients`, in the labs' own units: those of the saved model, and `balanced`, those of the search.
Table equations_table(const LogisticModel& saved, const LogisticModel& balanced);

}  // namespace prognosa
