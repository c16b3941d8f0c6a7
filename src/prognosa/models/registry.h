#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "prognosa/models/model.h"

namespace prognosa {

const std::vector<Family>& families();

/// The `fewest_deaths` of a family that no comparison takes unasked.
inline constexpr std::size_t only_by_name = std::numeric_limits<std::size_t>::max();

enum class FamilyUse : std::uint8_t { fitting, loading };

/// Refuses an unknown name, and gives the nearest.
const Family& find_family(std::string_view name, FamilyUse use = FamilyUse::fitting);

/// The model that `json` holds under `model`, whose kind is under `family`.
std::shared_ptr<const Model> load_nested_model(const Json& json);

/// The options of every family, each once.
OptionList family_options();

}  // namespace prognosa
