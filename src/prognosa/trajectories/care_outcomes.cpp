#include "prognosa/trajectories/care_outcomes.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "prognosa/cohort/event_groups.h"
#include "prognosa/trajectories/conditions.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

/// The last stay was still open on the last day. Where a discharge and an admission share a day, the counts tell which
/// came second.
constexpr std::string_view in_hospital =
    "count(admission) > 0 & (count(discharge) == 0 | since(discharge) < 1 | since(admission) < since(discharge) | "
    "(since(admission) == since(discharge) & count(admission) > count(discharge)))";

bool is_duration(std::string_view text) {
  return text.size() > 1 && std::string_view("dwmy").find(text.back()) != std::string_view::npos &&
         parse_number(text.substr(0, text.size() - 1)).has_value();
}

std::string definition_of(const std::string& name, const Cohort& cohort) {
  const auto is_event = [&](std::string_view event) { return cohort.has_event(event); };
  if (cohort.covariates.find(name) != nullptr) return quote_name(name);
  if (is_event(name)) return fmt::format("count({}) > 0", quote_name(name));
  if (same_name(name, "inpatient_death") && is_event("admission") && is_event("discharge"))
    return std::string(in_hospital);
  if (const std::size_t bar = name.rfind('_'); bar != std::string::npos) {
    const std::string span = fold_case(name.substr(bar + 1));
    if (is_duration(span) && is_event(name.substr(0, bar)))
      return fmt::format("count({}, {}) > 0", quote_name(name.substr(0, bar)), span);
  }
  std::vector<std::string> known = cohort.covariates.column_names();
  for (const Series& series : cohort.events.series) known.push_back(series.name);
  refuse("--outcomes: '{}' is neither a column of {} nor an event{}.{}", name, cohort.file,
         same_name(name, "inpatient_death") ? ", and there are no events 'admission' and 'discharge' to derive it from"
                                            : "",
         suggest(name, known));
}

bool reads_events(const CareOutcome& outcome, const Cohort& cohort) {
  const bool is_column = outcome.reads.size() == 1 && outcome.definition == quote_name(outcome.reads.front());
  return !is_column &&
         std::ranges::any_of(outcome.reads, [&](const std::string& name) { return cohort.has_event(name); });
}

bool has_other_events(const Cohort& cohort, std::span<const CareOutcome> outcomes) {
  std::set<const Series*> read;
  for (const CareOutcome& outcome : outcomes) {
    for (const std::string& name : outcome.reads) {
      std::ranges::copy(members_of({name}, cohort), std::inserter(read, read.end()));
    }
  }
  return read.size() < cohort.events.series.size();
}

/// 1 for the patients whose events were recorded, so that having none of a kind means no.
std::vector<double> has_event_records(const Cohort& cohort, const Points& ends, std::span<const CareOutcome> outcomes,
                                      const Settings& settings) {
  if (const auto condition = settings.given(own::outcomes_known))
    return truth_at(*condition, cohort, ends, own::outcomes_known.name);
  std::vector<double> has_any(cohort.size());
  for (const Series& series : cohort.events.series) {
    for (const Row patient : series.patient) has_any[patient] = 1;
  }
  std::vector<double> known = take(has_any, ends.patient);
  if (const auto without = static_cast<std::size_t>(std::ranges::count(known, 0.0));
      without > 0 && !has_other_events(cohort, outcomes)) {
    refuse(
        "{} holds only the outcomes, so for the {} with no row in it, no care and no data look alike. Say whose events "
        "are complete with "
        "--outcomes-known: a column, or TRUE for everybody.",
        cohort.events.file, count_of(without, "patient"));
  }
  return known;
}

}  // namespace

std::vector<CareOutcome> read_care_outcomes(const Cohort& cohort, std::span<const Row> patients,
                                            const Settings& settings, const Context& context) {
  if (!settings.has(own::outcomes)) return {};
  Points ends = requested_points(cohort, patients, {Times::Kind::last, {}});
  for (std::size_t i = 0; i < ends.size(); ++i) ends.at[i] = std::fmax(ends.at[i], cohort.time[patients[i]]);
  std::vector<CareOutcome> outcomes;
  for (const Expression& item : settings[own::outcomes]) {
    const bool is_name = item.kind == Expression::Kind::name;
    CareOutcome outcome{item.keyword.empty() ? item.label() : item.keyword,
                        is_name ? definition_of(item.word, cohort) : item.source};
    if (std::ranges::count(outcomes, outcome.name, &CareOutcome::name) > 0)
      refuse("--outcomes has '{}' twice. Take one out.", outcome.name);
    const Expression condition = parse_expression(outcome.definition);
    outcome.reads = condition.names();
    outcome.values = truth_at(condition, cohort, ends, own::outcomes.name);
    outcomes.push_back(std::move(outcome));
  }
  std::vector<double> known;
  for (CareOutcome& outcome : outcomes) {
    if (reads_events(outcome, cohort)) {
      if (known.empty()) known = has_event_records(cohort, ends, outcomes, settings);
      for (std::size_t i = 0; i < known.size(); ++i) outcome.values[i] = known[i] == 1 ? outcome.values[i] : missing;
    }
    if (const auto unknown = static_cast<std::size_t>(std::ranges::count_if(outcome.values, is_missing)); unknown > 0)
      context.warn("{} is not known for {}, who are left out of its odds ratio.", outcome.name,
                   count_of(unknown, "patient"));
  }
  return outcomes;
}

}  // namespace prognosa
