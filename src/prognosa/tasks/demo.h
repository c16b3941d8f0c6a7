#pragma once

#include "prognosa/cohort/source.h"

namespace prognosa {

/// The text of a landmark model of the demo's cohort, with its validation on the trial's other arm.
std::string demo_model(const Reader& reader);

}  // namespace prognosa
