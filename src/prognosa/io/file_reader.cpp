#include "prognosa/io/file_reader.h"

#include "prognosa/cohort/holdings.h"
#include "prognosa/io/layouts.h"
#include "prognosa/io/table_files.h"

namespace prognosa {

CohortTables FileReader::read_cohort(const CohortQuery& query, Problems& problems) const {
  const Mapping& mapping = query.mapping;
  const Path folder = query.place;
  const bool may_be_standard = is_directory(folder) && mapping.patients.file.empty() && !find_table(folder, "patients");
  const bool is_omop = may_be_standard && find_table(folder, "person");
  const bool is_meds = may_be_standard && !is_omop && is_directory(folder / "data");
  if (!is_omop && (query.settings.has(option::index_cohort) || !mapping.concepts.empty()))
    refuse("--index-cohort and a mapping's concepts are for OMOP, and {} has no table person. Take them out.",
           query.place);
  if (is_omop || is_meds) {
    if (!mapping.measurements.empty() || !mapping.events.empty() || !mapping.patients.columns.empty() ||
        !mapping.patients.leave_out.empty())
      refuse("{} maps tables, and those of {} are fixed by its standard. Take those sections out.", mapping.file,
             query.place);
    return is_omop ? read_omop(query, problems) : read_meds(query, problems);
  }
  if (query.settings.has(option::index_event))
    refuse("--index-event is for OMOP and MEDS, and {} is neither. Give its patients an index_date.", query.place);
  return read_plain_cohort(query, problems);
}

const Holdings& FileReader::holdings() const {
  static const Holdings none;
  return none;
}

SourceTable FileReader::read_table(const std::string& place, const ReadHints& hints) const {
  return read_whole_table(place, Path(place).stem().string(), hints);
}

}  // namespace prognosa
