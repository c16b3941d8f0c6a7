#include "held_reader.h"

#include "data_frame.h"
#include "prognosa/io/layouts.h"

namespace prognosa::api {

HeldReader::HeldReader(const Call& call, Holdings holdings) : call_(call), holdings_(std::move(holdings)) {
  holdings_.takes_models = true;
  holdings_.models = call.models;
  const std::vector<std::string> kinds{"patients", "measurements", "events"};
  for (const auto& [name, tables] : call.tables) {
    holdings_.tables.insert(name);
    for (const auto& [kind, frame] : tables) {
      if (std::ranges::count(kinds, kind) == 0 || !frame)
        refuse("{} holds '{}', which is not a table of a cohort.{}", name, kind, suggest(kind, kinds));
    }
  }
}

CohortTables HeldReader::read_cohort(const CohortQuery& query, Problems& problems) const {
  if (!holdings_.has_table(query.place)) return FileReader::read_cohort(query, problems);
  for (const OptionInfo* option : OptionList{&option::index_cohort, &option::index_event}) {
    if (query.settings.has(*option))
      refuse("--{} is for OMOP and MEDS folders, and {} is in memory. Take it out.", option->name, query.place);
  }
  const Tables& tables = call_.tables.at(query.place);
  return read_plain_cohort(query, problems, [&](const std::string& kind, const ReadHints& hints) {
    const std::string place = tables.size() == 1 ? query.place : fmt::format("{}'s {}", query.place, kind);
    return tables.contains(kind) ? std::optional(tables.at(kind)->read(place, kind, hints)) : std::nullopt;
  });
}

SourceTable HeldReader::read_table(const std::string& place, const ReadHints& hints) const {
  if (!holdings_.has_table(place)) return FileReader::read_table(place, hints);
  const Tables& tables = call_.tables.at(place);
  if (tables.size() != 1)
    refuse("{} is a cohort, and one table is needed. Models and predictions come first, and the cohort last.", place);
  return tables.begin()->second->read(place, place, hints);
}

Request HeldReader::request() const {
  Request made{call_.arguments, {}, *this};
  for (const auto& [name, text] : call_.options) made.settings.set(name, text);
  return made;
}

}  // namespace prognosa::api
