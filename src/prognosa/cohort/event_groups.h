#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// The groups of some code maps. Each is a table with `group` and either `code` or `prefix`, or a built-in name.
/// Refuses a map that matches no event.
std::vector<EventGroup> read_code_maps(const Reader& reader, std::span<const std::string> maps, const Records& events,
                                       const Context& context);

/// The series of the group's codes, and any that has the group's own name.
std::vector<const Series*> members_of(const EventGroup& group, const Records& events);

/// The records of several series as one, with no values.
Series merge_series(std::span<const Series* const> parts);

}  // namespace prognosa
