#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// The name that stands for it wherever a model file does.
inline constexpr std::string_view sap_name = "sap";

/// The six adaptable prognosis prediction models: albumin, LDH and neutrophils, for death within 1 to 6 months.
std::shared_ptr<const Model> sap_model();

}  // namespace prognosa
