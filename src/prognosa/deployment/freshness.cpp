#include "prognosa/deployment/freshness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/features/lab_matching.h"

namespace prognosa {
namespace {

constexpr double usual_span = 180;
constexpr double delay_of_deaths = 60;

std::vector<double> dates_of(std::span<const Series* const> feed, const Cohort& cohort, double until) {
  std::vector<double> dates;
  for (const Series* series : feed) {
    for (std::size_t i = 0; i < series->time.size(); ++i) {
      if (const double date = cohort.index_date[series->patient[i]] + series->time[i]; date <= until)
        dates.push_back(date);
    }
  }
  return dates;
}

double latest_of(std::span<const double> dates) { return dates.empty() ? -infinity : std::ranges::max(dates); }

/// The records of each name that the model reads. The conditions of an index are one feed, since each may be rare.
std::map<std::string, std::vector<const Series*>> feeds_of(const DeployedModel& model, const Cohort& cohort) {
  std::map<std::string, std::vector<const Series*>> feeds;
  for (const Field& field : model.fields) {
    if (field.kind == Field::Kind::event) {
      find_series(field.source, cohort);  // refuses a cohort with no such table
      std::ranges::copy(members_of(field.codes, cohort), std::back_inserter(feeds[field.source.name]));
    } else if (const Series* series = cohort.measurements.find(local_name(field.source, cohort));
               series != nullptr && field.source.origin != Origin::patients) {
      feeds[field.name] = {series};
    }
  }
  return feeds;
}

void require_flowing(const std::string& name, const Silence& silence, double lag) {
  if (silence.is_a_fault(lag))
    refuse(
        "the feed of '{0}' seems to have stopped: its latest record is from {1}, and about {2:.0f} were to be expected "
        "since. Extract it again or, if there truly are none, give --absent {0}.",
        name, format_date(std::floor(silence.last)), silence.expected);
}

/// The measurements whose age matters. A model of tallies alone has only those to tell that a patient is still seen.
std::vector<const Field*> watched_fields(const DeployedModel& model, const Cohort& cohort) {
  const bool carries_forward = std::ranges::any_of(model.fields, &Field::can_go_stale);
  std::vector<const Field*> watched;
  for (const Field& field : model.fields) {
    if ((carries_forward ? field.can_go_stale : field.kind == Field::Kind::measurement && !field.is_baseline) &&
        cohort.measurements.find(local_name(field.source, cohort)) != nullptr)
      watched.push_back(&field);
  }
  return watched;
}

}  // namespace

Silence::Silence(std::span<const double> dates, double until)
    : last(latest_of(dates)),
      days(until - last),
      expected(static_cast<double>(std::ranges::count_if(dates, [&](double day) { return day > last - usual_span; })) /
               usual_span * days) {}

Silence Silence::of_deaths(const Cohort& cohort, double until) {
  std::vector<double> dates;
  for (Row patient = 0; patient < cohort.size(); ++patient) {
    if (const double day = cohort.index_date[patient] + cohort.time[patient];
        cohort.event[patient] == 1 && day <= until)
      dates.push_back(day);
  }
  Silence silence(dates, until);
  silence.excused = delay_of_deaths;
  return silence;
}

void require_fresh(const DeployedModel& model, const Cohort& cohort, double date, double lag,
                   std::span<const std::string> absent) {
  double latest = -infinity;
  for (const Records* records : {&cohort.measurements, &cohort.events}) {
    for (const Series& series : records->series)
      latest = std::max(latest, latest_of(dates_of(std::array{&series}, cohort, date)));
  }
  for (Row patient = 0; patient < cohort.size() && cohort.measurements.size() + cohort.events.size() == 0; ++patient) {
    for (const double day : {cohort.index_date[patient], cohort.index_date[patient] + cohort.time[patient]})
      latest = day <= date ? std::max(latest, day) : latest;
  }
  if (latest == -infinity) refuse("{} has nothing from {} or before. Check --date.", cohort.file, format_date(date));
  if (date - latest > lag)
    refuse(
        "the extract is stale: its latest record is from {}, {:.0f} days before {}. Extract again, or give an earlier "
        "--date or a longer --max-lag.",
        format_date(std::floor(latest)), date - latest, format_date(date));
  for (const auto& [name, feed] : feeds_of(model, cohort)) {
    if (fits_any(absent, name)) continue;
    const std::vector<double> dates = dates_of(feed, cohort, date);
    if (dates.empty())
      refuse(
          "nobody has a record of '{0}', which the model uses, so its feed seems to be missing. Extract it or, if "
          "truly nobody has any, give --absent {0}.",
          name);
    require_flowing(name, Silence(dates, date), lag);
  }
  if (!fits_any(absent, "deaths")) require_flowing("deaths", Silence::of_deaths(cohort, date), lag);
}

Staleness::Staleness(const DeployedModel& model, const Cohort& cohort, const Points& points, double freshness)
    : notes(points.size()), has_nothing(points.size()) {
  Points seen = points;
  for (double& at : seen.at) at = model.looks_at(at);
  const auto add_note = [&](std::size_t row, const std::string& note) {
    notes[row] += (notes[row].empty() ? "" : "; ") + note;
  };
  bool is_first = true;
  for (const Field* field : watched_fields(model, cohort)) {
    const std::vector<double> ages = days_since_measured({.source = field->source}, cohort, seen);
    const std::vector<double> latest =
        model.traits.updates() ? ages : days_since_measured({.source = field->source}, cohort, points);
    for (std::size_t row = 0; row < ages.size(); ++row) {
      has_nothing[row] = (is_first || has_nothing[row]) && !(ages[row] <= freshness);
      if (ages[row] > freshness) add_note(row, fmt::format("{} is {:.0f} days old", field->name, ages[row]));
      if (points.at[row] - latest[row] > seen.at[row])
        add_note(row, fmt::format("the model does not update, so it ignores later values of {}", field->name));
    }
    is_first = false;
  }
}

}  // namespace prognosa
