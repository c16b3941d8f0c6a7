#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// The groups of some code maps. Each is a table with `group` and either `code` or `prefix`, or a built-in name.
/// Refuses maps that match no event at all, and warns of a file's groups that match none.
std::vector<EventGroup> read_code_maps(const Reader& reader, std::span<const std::string> maps, const Records& events,
                                       const Context& context);

/// Letter case and dots do not matter, and a space is an underscore.
bool same_group_name(std::string_view a, std::string_view b);

/// The series of the group's codes, and any that has its own name. Where the cohort's code maps have a group of that
/// name, theirs are the codes. A series is empty if only patients who were filtered out have it.
std::vector<const Series*> members_of(const EventGroup& group, const Cohort& cohort);

bool has_any_record(std::span<const Series* const> series);

}  // namespace prognosa
