#include "prognosa/features/points.h"

#include <algorithm>
#include <set>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

constexpr std::size_t most_points = 500'000'000;

/// Every patient's distinct measurement times from 0 on.
class Visits {
 public:
  explicit Visits(const Cohort& cohort) : times_(cohort.size()) {
    parallel_blocks(cohort.size(), 64, [&](IndexRange patients) {
      std::vector<double> merged;
      for (const Series& series : cohort.measurements.series) {
        std::size_t next = series.of_patient(static_cast<Row>(patients.begin)).begin;
        for (std::size_t p = patients.begin; p < patients.end; ++p) {
          const auto first = series.time.begin() + static_cast<std::ptrdiff_t>(next);
          while (next < series.patient.size() && series.patient[next] == p) ++next;
          const auto last = series.time.begin() + static_cast<std::ptrdiff_t>(next);
          if (first == last) continue;
          merged.clear();
          std::set_union(times_[p].begin(), times_[p].end(), std::lower_bound(first, last, 0.0), last,
                         std::back_inserter(merged));
          times_[p].assign(merged.begin(), std::ranges::unique(merged).begin());
        }
      }
    });
  }

  std::span<const double> of(Row patient) const { return times_[patient]; }

 private:
  std::vector<std::vector<double>> times_;
};

/// Each patient's latest record, or 0 if there is none after the index date.
std::vector<double> latest_records(const Cohort& cohort) {
  std::vector<double> latest(cohort.size());
  for (const Records* records : {&cohort.measurements, &cohort.events}) {
    for (const Series& series : records->series) {
      for (std::size_t i = 0; i < series.time.size(); ++i) {
        latest[series.patient[i]] = std::max(latest[series.patient[i]], series.time[i]);
      }
    }
  }
  return latest;
}

template <class Keep>
Points points_where(const Cohort& cohort, std::span<const Row> patients, const Times& times, Keep keep) {
  Points points;
  const auto add = [&](Row patient, std::span<const double> ats) {
    for (const double s : ats) {
      if (!keep(patient, s)) continue;
      points.patient.push_back(patient);
      points.at.push_back(s);
    }
  };
  if (times.kind == Times::Kind::visits) {
    if (!cohort.measurements.has_table()) {
      refuse(
          "--at visits takes the times of measurements, and {} has no measurements table beside it. Give times "
          "such as 0:12m:1m.",
          cohort.file);
    }
    const Visits visits(cohort);
    for (const Row patient : patients) add(patient, visits.of(patient));
  } else if (times.kind == Times::Kind::date) {
    for (const Row patient : patients) {
      const double s = cohort.index_date.empty() ? missing : times.date - cohort.index_date[patient];
      if (is_missing(s))
        refuse("--at {}: patient {} has no index_date in {}. Add it, or give days from the index date.", times.text(),
               cohort.ids[patient], cohort.file);
      add(patient, std::span(&s, 1));
    }
  } else if (times.kind == Times::Kind::last) {
    const std::vector<double> latest = latest_records(cohort);
    for (const Row patient : patients) add(patient, std::span(&latest[patient], 1));
  } else {
    if (patients.size() * times.grid.size() > most_points) {
      refuse("--at asks for over {} snapshots. Give fewer times.", with_thousands(most_points));
    }
    for (const Row patient : patients) add(patient, times.grid);
  }
  return points;
}

}  // namespace

Times Times::parse(std::string_view text) {
  if (same_name(trim(text), "visits")) return {Kind::visits, {}};
  if (same_name(trim(text), "last")) return {Kind::last, {}};
  if (text.find_first_of("-/") != std::string_view::npos && SpeltDate::parse(text))
    return {Kind::date, {}, parse_date(text)};
  try {
    return {Kind::grid, parse_durations(text)};
  } catch (const InputError& error) {
    refuse("{} It may also be 'visits'.", error.what());
  }
}

Times Times::covering(std::span<const Times> all) {
  std::set<double> grid;
  for (const Times& times : all) {
    if (times.kind != Kind::grid) return times;
    grid.insert(times.grid.begin(), times.grid.end());
  }
  return {Kind::grid, {grid.begin(), grid.end()}};
}

std::string Times::text() const {
  if (kind == Kind::grid) return format_durations(grid);
  if (kind == Kind::date) return format_date(date);
  return kind == Kind::visits ? "visits" : "last";
}

std::size_t Points::distinct_patients() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < size(); ++i) count += i == 0 || patient[i] != patient[i - 1] ? 1 : 0;
  return count;
}

Points take(const Points& points, std::span<const Row> rows) {
  return {take(points.patient, rows), take(points.at, rows)};
}

Points requested_points(const Cohort& cohort, std::span<const Row> patients, const Times& times) {
  return points_where(cohort, patients, times, [](Row, double) { return true; });
}

Points snapshot_points(const Cohort& cohort, std::span<const Row> patients, const Times& times) {
  if (times.kind == Times::Kind::date)
    refuse("--at takes a date only in predict. Give times from the index date, or 'visits'.");
  if (times.kind == Times::Kind::last) {
    refuse(
        "--at last is for predict alone: that a record is the last is known only afterwards. Give times or 'visits'.");
  }
  return points_where(cohort, patients, times, [&](Row patient, double s) {
    if (!cohort.outcome.empty())
      return !is_missing(cohort.outcome[patient]) && (!cohort.has_outcome(patient) || cohort.followed_past(patient, s));
    const bool is_near_death = cohort.event[patient] == 1 && cohort.time[patient] - s <= cohort.before_death;
    return cohort.followed_past(patient, s) && (is_near_death || cohort.before_death == infinity);
  });
}

Points observed_points(const Cohort& cohort, std::span<const Row> patients, const Times& times) {
  Points points = snapshot_points(cohort, patients, times);
  if (cohort.entry.empty()) return points;
  return take(points,
              rows_where(points.size(), [&](Row row) { return cohort.entry[points.patient[row]] <= points.at[row]; }));
}

Outcomes outcomes_of(const Cohort& cohort, const Points& snapshots) {
  Outcomes outcomes = unmerged_outcomes_of(cohort, snapshots);
  merge_near_ties(outcomes.time);
  return outcomes;
}

Outcomes unmerged_outcomes_of(const Cohort& cohort, const Points& snapshots) {
  Outcomes outcomes{.time = std::vector<double>(snapshots.size()), .died = std::vector<std::uint8_t>(snapshots.size())};
  for (std::size_t i = 0; i < snapshots.size(); ++i) {
    const Row patient = snapshots.patient[i];
    outcomes.time[i] =
        cohort.outcome.empty() && cohort.has_outcome(patient) ? cohort.follow_up(patient) - snapshots.at[i] : 1;
    outcomes.died[i] = (cohort.outcome.empty() ? cohort.event : cohort.outcome)[patient] == 1 ? 1 : 0;
  }

  for (std::size_t i = 0; i < snapshots.size() && !cohort.entry.empty(); ++i) {
    outcomes.entry.push_back(std::max(0.0, cohort.entry[snapshots.patient[i]] - snapshots.at[i]));
  }
  if (!cohort.weight.empty()) outcomes.weight = take(cohort.weight, snapshots.patient);
  return outcomes;
}

}  // namespace prognosa
