#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/parallel.h"
#include "prognosa/base/table.h"

namespace prognosa {

/// Every record of one measurement or event, by patient and then time.
struct Series {
  std::string name;
  std::vector<std::string> units;  ///< The distinct units that its rows state.
  std::vector<Row> patient;
  std::vector<double> time;
  std::vector<double> value;  ///< Empty for an event.
  std::vector<Row> line;      ///< 0 where the records come from several files.

  IndexRange of_patient(Row index) const;
};

struct Records {
  std::string file;  ///< Empty if the cohort has no such table.
  std::vector<Series> series;

  bool has_table() const { return !file.empty(); }
  const Series* find(std::string_view name) const;
  std::size_t size() const;
};

/// Events that count as one. A code that ends in `*` is a prefix.
struct EventGroup {
  std::string name;
  std::vector<std::string> codes;
};

/// `COLUMN=VALUE`.
struct Condition {
  std::string column;
  std::string value;

  static Condition parse(std::string_view text);
  std::string text() const { return column + "=" + value; }
};

struct CohortCopies;

/// Patients and their dated records. Every vector has one entry a patient.
struct Cohort {
  std::string file;
  std::string id_column;
  std::string time_column;
  std::string event_column;
  std::string outcome_column;

  std::vector<std::string> ids;
  std::vector<Row> lines;
  std::vector<double> time;        ///< Days to death or last contact, or missing.
  std::vector<double> event;       ///< 1, 0 or missing.
  std::vector<double> entry;       ///< Days to the start of observation. Empty if that is the index date for all.
  std::vector<double> weight;      ///< Empty if all are 1.
  std::vector<double> outcome;     ///< `--outcome`, which then stands in for death: 1, 0 or missing. Usually empty.
  std::vector<double> index_date;  ///< In days since 1970. Empty if the table has none.
  Table covariates;                ///< Text levels are in byte order.
  Records measurements;
  Records events;
  std::vector<EventGroup> event_groups;  ///< From `--code-map`.

  std::vector<std::string> files;  ///< All that it was read from.
  Table flow{"flow"};              ///< How the source's patients came down to these.

  std::shared_ptr<const CohortCopies> copies;  ///< Set if other machines can fit to this very cohort.

  /// The follow-up given to a patient whose time is 0: half a day, or half the least positive time if that is less.
  double follow_up_of_zero = 0.5;

  /// If finite, only decedents have snapshots, and only within this many days of death.
  double before_death = infinity;

  /// `digest` of all the patients in the file, before any were filtered out.
  std::uint64_t file_digest = 0;

  std::size_t size() const { return ids.size(); }
  bool has_outcome(Row patient) const { return !is_missing(time[patient]) && !is_missing(event[patient]); }
  double follow_up(Row patient) const { return time[patient] == 0 ? follow_up_of_zero : time[patient]; }

  /// Whether the patient is known to be alive just after `s`, so that a snapshot exists.
  bool followed_past(Row patient, double s) const {
    return has_outcome(patient) && (time[patient] > s || (s == 0 && time[patient] == 0));
  }
  bool died_by(Row patient, double s) const {
    return has_outcome(patient) && event[patient] == 1 && !followed_past(patient, s);
  }

  /// Whether every patient who has an outcome died.
  bool all_died() const { return std::ranges::count(event, 0.0) == 0; }

  const EventGroup* find_group(std::string_view name) const;
  bool has_event(std::string_view name) const { return find_group(name) != nullptr || events.find(name) != nullptr; }

  /// The covariate that `option` names.
  const Column& covariate(std::string_view name, std::string_view option) const;

  /// The patients who meet the condition that `option` gave, who may be none.
  std::vector<Row> matching(const Condition& condition, std::string_view option) const;

  /// The same, but refuses a condition that nobody meets.
  std::vector<Row> require_matching(const Condition& condition, std::string_view option) const;

  /// A hash of the patient's id and outcome.
  std::uint64_t fingerprint(Row patient) const;

  /// One number for the ids and outcomes of these patients, in any order. No patient can be recovered from it.
  std::uint64_t digest(std::span<const Row> patients) const;
};

}  // namespace prognosa
