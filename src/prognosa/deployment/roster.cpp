#include "prognosa/deployment/roster.h"

#include <algorithm>
#include <array>
#include <map>

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/date_columns.h"
#include "prognosa/cohort/query.h"
#include "prognosa/cohort/timeline.h"

namespace prognosa {
namespace {

constexpr std::string_view nobody = "(no clinician)";

std::string name_in(const Column* clinicians, Row row) {
  if (clinicians == nullptr) return "";
  return clinicians->missing_at(row) ? std::string(nobody) : clinicians->text_at(row);
}

SourceTable read_listing(const Reader& reader, const std::string& place, const std::string& clinician,
                         const Settings& settings) {
  const std::string id = settings[option::id_column];
  SourceTable source =
      reader.read_table(place, CohortQuery{.settings = settings}.hints({id, clinician}, {id, "date", clinician}));
  require_column(source, id, "Name the column with --id-column.");
  return source;
}

}  // namespace

std::vector<RosterEntry> roster_of(const Cohort& cohort, const std::string& clinician) {
  const Column* clinicians = clinician.empty() ? nullptr : &cohort.covariate(clinician, "clinician");
  std::vector<RosterEntry> roster;
  for (Row patient = 0; patient < cohort.size(); ++patient)
    roster.push_back({cohort.ids[patient], patient, name_in(clinicians, patient)});
  return roster;
}

std::vector<RosterEntry> read_appointments(const Reader& reader, const std::string& place, const Cohort& cohort,
                                           const std::string& clinician, double from, double to,
                                           const Settings& settings, const Context& context) {
  SourceTable source = read_listing(reader, place, clinician, settings);
  const Column& ids = source.table.at(settings[option::id_column]);
  Problems problems;
  const std::array<const Column*, 1> date_column{
      &require_column(source, "date", "Give each appointment's date in it.")};
  const std::vector<double> dates = read_dates(source, date_column, settings, problems).front();
  problems.add(Severity::error, source, "",
               rows_where(ids.size(), [&](Row row) { return ids.missing_at(row) || date_column[0]->missing_at(row); }),
               [](Row) { return "an appointment needs a patient and a date. Fill them in, or delete the row."; });
  Column* own = clinician.empty() ? nullptr : source.table.find(clinician);
  if (own != nullptr) tidy_levels(source, *own, problems);
  problems.report(context);
  const Column* usual = clinician.empty() || own != nullptr ? nullptr : &cohort.covariate(clinician, "clinician");

  const std::vector<std::int32_t> patients = PatientIndex(cohort).patients_of(ids);
  std::map<std::pair<std::string, std::string>, RosterEntry> firsts;
  for (const Row row : rows_where(ids.size(), [&](Row each) { return dates[each] >= from && dates[each] <= to; })) {
    RosterEntry entry{ids.text_at(row), std::nullopt, name_in(own, row), dates[row]};
    if (patients[row] >= 0) entry.patient = static_cast<Row>(patients[row]);
    if (usual != nullptr) entry.clinician = entry.patient ? name_in(usual, *entry.patient) : std::string(nobody);
    RosterEntry& first = firsts.try_emplace({entry.id, entry.clinician}, entry).first->second;
    first.appointment = std::min(first.appointment, entry.appointment);
  }
  if (firsts.empty())
    refuse(
        "{} has no appointment from {} to {}, so it seems to be out of date. Extract it again, or change --date or "
        "--within.",
        source.file, format_date(from), format_date(to));
  if (std::ranges::none_of(patients, [](std::int32_t patient) { return patient >= 0; }))
    refuse("no patient of {} is in {}. Spell their ids alike: one has '{}', and the other '{}'.", source.file,
           cohort.file, ids.text_at(0), cohort.ids.front());
  std::vector<RosterEntry> roster;
  for (auto& entry : firsts) roster.push_back(std::move(entry.second));
  return roster;
}

std::set<std::string> read_ids(const Reader& reader, const std::string& place, const Settings& settings) {
  const SourceTable source = read_listing(reader, place, "", settings);
  const Column& ids = source.table.at(settings[option::id_column]);
  std::set<std::string> read;
  for (Row row = 0; row < ids.size(); ++row) {
    if (!ids.missing_at(row)) read.insert(ids.text_at(row));
  }
  return read;
}

}  // namespace prognosa
