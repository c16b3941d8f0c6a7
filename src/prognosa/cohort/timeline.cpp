#include "prognosa/cohort/timeline.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/date_columns.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

void report_unknown(const SourceTable& source, const Column& ids, const std::vector<Row>& unknown, const Cohort& cohort,
                    Problems& problems) {
  if (unknown.size() * 2 > ids.size()) {
    problems.add(Severity::error, source, ids.name,
                 fmt::format("{} of the {} rows of {} are of patients who are not in {}, such as '{}' in row {}. Check "
                             "that both tables spell ids alike: 007, 7 and 7.0 are three ids.",
                             with_thousands(unknown.size()), with_thousands(ids.size()), source.table.name, cohort.file,
                             ids.text_at(unknown.front()), source.lines[unknown.front()]));
    return;
  }
  problems.add(Severity::warning, source, ids.name, unknown,
               [&](Row) { return fmt::format("the patient is not in {}, so the record is left out.", cohort.file); });
}

bool is_of_clock_times(const Column& column) {
  return column.is_text && std::ranges::all_of(column.levels, [](const std::string& level) {
           return level.find(':') != std::string::npos;
         });
}

}  // namespace

PatientIndex::PatientIndex(const Cohort& cohort, std::span<const std::string> filtered_ids)
    : patient_of_(cohort.size() + filtered_ids.size()) {
  for (Row patient = 0; patient < cohort.size(); ++patient) patient_of_.emplace(cohort.ids[patient], patient);
  for (const std::string& id : filtered_ids) patient_of_.emplace(id, filtered_out);
}

std::vector<std::int32_t> PatientIndex::patients_of(std::span<const std::string> ids) const {
  std::vector<std::int32_t> patients;
  for (const std::string& id : ids) {
    const auto found = patient_of_.find(id);
    patients.push_back(found == patient_of_.end() ? unknown : found->second);
  }
  return patients;
}

std::vector<std::int32_t> PatientIndex::patients_of(const Column& ids) const {
  static_assert(unknown == no_level);
  Column text = as_factor(ids);
  recode(text.codes, patients_of(text.levels));
  return std::move(text.codes);
}

Timeline::Timeline(SourceTable& source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                   Problems& problems)
    : cohort_(cohort) {
  Column& ids = require_column(source, cohort.id_column, "Name the column with --id-column.");
  ids = as_factor(std::move(ids));
  ids_ = &ids;
  by_id_ = index.patients_of(ids.levels);
  const Column& times = read_times(source, settings, problems);
  std::vector<Row> unusable;
  bool is_by_patient = true;
  std::int32_t previous = 0;
  for (Row row = 0; row < size(); ++row) {
    if (is_usable(row)) {
      is_by_patient &= std::exchange(previous, patient_of(row)) <= patient_of(row);
    } else if (patient_of(row) != PatientIndex::filtered_out) {
      unusable.push_back(row);
    }
  }
  report(source, times, unusable, problems);
  if (!is_by_patient)
    order_ = group_by_key(rows_where(size(), [&](Row row) { return is_usable(row); }), index.patients_of(ids),
                          cohort.size());
}

const Column& Timeline::read_times(SourceTable& source, const Settings& settings, Problems& problems) {
  const bool renamed = source.table.find("time") == nullptr && source.table.find(cohort_.time_column) != nullptr;
  const std::string name = renamed ? cohort_.time_column : "time";
  days_ = source.table.find(name);
  const Column* dates = source.table.find("date");
  if (dates == nullptr || (days_ != nullptr && !is_of_clock_times(*days_))) {
    Column& days =
        require_column(source, name, "Each record needs its date, or its time in days from the patient's index date.");
    const bool is_clean =
        !days.is_text && std::ranges::none_of(days.numbers, [](double day) { return std::isinf(day); });
    time = is_clean ? std::exchange(days.numbers, {})
                    : read_numbers(source, days, "Give days from the index date, or name the column date.", problems);
    return days;
  }
  if (cohort_.index_date.empty() && dates->size() > 0)
    throw TableError(source, 0,
                     fmt::format("its records have dates, and {} has no column index_date to count them from. Add it.",
                                 cohort_.file));
  time = std::move(read_dates(source, std::array{dates}, settings, problems).front());
  for (Row row = 0; row < time.size(); ++row)
    time[row] -= patient_of(row) < 0 ? missing : cohort_.index_date[patient_of(row)];

  return *dates;
}

void Timeline::report(const SourceTable& source, const Column& times, std::span<const Row> unusable,
                      Problems& problems) const {
  constexpr double longest_delay = 60;  // days, by OHDSI's THEMIS conventions
  std::vector<Row> unknown;
  std::vector<Row> undated;
  std::vector<Row> late;
  std::vector<Row> long_dead;
  for (const Row row : unusable) {
    const std::int32_t patient = patient_of(row);
    if (patient == PatientIndex::unknown) {
      unknown.push_back(row);
    } else if (!is_missing(time[row])) {
      late.push_back(row);
      if (cohort_.event[patient] == 1 && time[row] > cohort_.time[patient] + longest_delay) long_dead.push_back(row);
    } else if (&times != days_ || times.size() == 0 || times.missing_at(row)) {
      undated.push_back(row);
    }
  }
  report_unknown(source, *ids_, unknown, cohort_, problems);
  problems.add(Severity::warning, source, times.name, undated,
               [](Row) { return "a record with no time is left out."; });
  problems.add(Severity::warning, source, times.name, late,
               [](Row) { return "a record after death or last contact is left out."; });
  problems.add(Severity::warning, source, times.name, long_dead,
               [](Row) { return "a record over 60 days after death suggests that the death is false. Check it."; });
}

}  // namespace prognosa
