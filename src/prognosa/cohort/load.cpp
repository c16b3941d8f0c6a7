#include "prognosa/cohort/load.h"

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/cohort/record_tables.h"

namespace prognosa {

CohortHints cohort_hints(const Settings& settings) {
  const std::string id = settings[option::id_column];
  const std::optional<char> decimal = settings.given(option::decimal);
  const std::optional<std::string> encoding = settings.given(option::encoding);
  return {.patients = {{id},
                       {id, settings[option::time_column], settings[option::event_column], "index_date", "death_date",
                        "last_date"},
                       decimal,
                       encoding},
          .records = {{id, "name", "unit"}, {id, "time", "date", "name", "value"}, decimal, encoding}};
}

Cohort build_cohort(CohortTables tables, const Settings& settings, Need need, Problems& problems) {
  const bool has_records = tables.measurements || tables.events;
  if (const auto codes = settings.given(option::missing_codes)) {
    // A record's time may be any number, and an id or a name any text.
    const std::string id = settings[option::id_column];
    blank_codes(tables.patients, *codes, std::vector{id}, problems);
    if (tables.measurements)
      blank_codes(*tables.measurements, *codes,
                  std::vector<std::string>{id, "name", "time", settings[option::time_column]}, problems);
  }
  Cohort cohort = read_patients(std::move(tables.patients), settings, need, has_records, problems);
  cohort.file_digest = cohort.digest(all_rows(cohort.size()));
  std::vector<std::string> ids_in_file;
  if (const auto where = settings.given(option::where)) {
    const std::vector<Row> kept = cohort.require_matching(*where, option::where.name);
    if (has_records) ids_in_file = cohort.ids;
    keep_patients(cohort, kept);
  }
  if (!has_records) return cohort;

  const PatientIndex index(cohort, ids_in_file);
  if (tables.measurements)
    cohort.measurements = read_measurements(std::move(*tables.measurements), cohort, index, settings, problems);
  if (tables.events) cohort.events = read_events(std::move(*tables.events), cohort, index, settings, problems);
  return cohort;
}

Cohort load_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                   const Context& context) {
  Problems problems;
  Cohort cohort = build_cohort(reader.read_cohort(place, cohort_hints(settings)), settings, need, problems);
  problems.report(context);
  if (const auto maps = settings.given(option::code_map))
    cohort.event_groups = read_code_maps(reader, *maps, cohort.events, context);
  return cohort;
}

}  // namespace prognosa
