#include "prognosa/cohort/load.h"

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/flow.h"
#include "prognosa/cohort/record_merging.h"
#include "prognosa/cohort/record_tables.h"

namespace prognosa {
namespace {

void blank_missing_codes(CohortTables& tables, const Settings& settings, Problems& problems) {
  const auto codes = settings.given(option::missing_codes);
  if (!codes) return;
  // A record's time may be any number, and an id or a name any text.
  const std::string id = settings[option::id_column];
  blank_codes(tables.patients, *codes, std::vector{id}, problems);
  for (SourceTable& table : tables.measurements)
    blank_codes(table, *codes, std::vector<std::string>{id, "name", "time", settings[option::time_column]}, problems);
}

void warn_of_unused_mappings(const Cohort& cohort, const Mapping& mapping, Problems& problems) {
  std::vector<std::string> names;
  for (const auto& entry : mapping.names) names.push_back(entry.first);
  for (const auto& entry : mapping.concepts) names.push_back(entry.first);
  for (const UnitConversion& unit : mapping.units) names.push_back(unit.name);
  for (const std::string& name : names) {
    if (cohort.measurements.find(name) == nullptr && cohort.events.find(name) == nullptr)
      problems.add(Severity::warning, {Table("mapping"), mapping.file}, "",
                   fmt::format("no record is '{}'. Check its spellings or concepts.", name));
  }
}

}  // namespace

Cohort build_cohort(CohortTables tables, const CohortQuery& query, Need need, Problems& problems) {
  const Settings& settings = query.settings;
  const bool has_records = !tables.measurements.empty() || !tables.events.empty();
  blank_missing_codes(tables, settings, problems);
  Cohort cohort = read_patients(std::move(tables.patients), settings, need, has_records, problems);
  cohort.file_digest = cohort.digest(all_rows(cohort.size()));
  cohort.flow = std::move(tables.flow);
  if (cohort.flow.rows() == 0) add_flow_step(cohort.flow, "in the cohort", cohort.size());
  std::vector<std::string> ids_in_file;
  if (const auto where = settings.given(option::where)) {
    const std::vector<Row> kept = cohort.require_matching(*where, option::where.name);
    if (has_records) ids_in_file = cohort.ids;
    keep_patients(cohort, kept);
    add_flow_step(cohort.flow, where->text(), cohort.size());
  }
  if (!has_records) return cohort;

  const PatientIndex index(cohort, ids_in_file);
  const auto read_all = [&](std::vector<SourceTable>& sources, auto read) {
    std::vector<Records> parts;
    for (SourceTable& source : sources) parts.push_back(read(std::move(source), cohort, index, query, problems));
    return merge_records(std::move(parts));
  };
  cohort.measurements = read_all(tables.measurements, read_measurements);
  cohort.events = read_all(tables.events, read_events);
  warn_of_unused_mappings(cohort, query.mapping, problems);
  return cohort;
}

}  // namespace prognosa
