#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/leaks.h"
#include "prognosa/evaluation/automatic_plan.h"
#include "prognosa/features/terms.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t most_records = 60;  // of measurements, and of events
constexpr std::size_t most_levels = 50;
constexpr double least_known = 0.2;
constexpr double least_with_event = 0.03;

/// By its name, the last word of it, or its levels.
bool is_bookkeeping(const Column& column) {
  static const std::vector<std::string> words{"split", "fold", "folds", "partition", "holdout",  "train",  "training",
                                              "cv",    "id",   "mrn",   "uuid",      "rownames", "unnamed"};
  static const std::vector<std::string> names{"set",     "subset",   "sample",  "test",    "row", "index",
                                              "is_test", "fold*",    "split*",  "mrn*",    "dob", "ssn",
                                              "zip",     "zip_code", "zipcode", "postcode"};
  static const std::vector<std::string> sides{"train*", "test*", "valid*", "held*", "tuning", "develop*", "derivation"};
  std::string spaced = column.name;
  std::ranges::replace_if(spaced, [](char c) { return c == '_' || c == '.' || c == ':' || c == '-'; }, ' ');
  const std::vector<std::string_view> parts = split(spaced, ' ');
  return fits_any(names, column.name) || fits_any(words, parts.back()) || same_name(parts.front(), "unnamed") ||
         (column.is_text &&
          std::ranges::all_of(column.levels, [&](const std::string& level) { return fits_any(sides, level); }));
}

/// Empty if the column may be a term.
std::string fault_of(const Column& column, const LeakFinder& leaks) {
  if (is_bookkeeping(column)) return "an id or a split";
  if (holds_ids_or_dates(column)) return "numbers that look like ids or dates";
  if (column.is_text &&
      std::ranges::all_of(column.levels, [](const std::string& level) { return SpeltDate::parse(level).has_value(); }))
    return "dates";
  if (column.is_text && is_mostly_numeric(column)) return "numbers with text among them";
  if (column.levels.size() > std::min(most_levels, std::max<std::size_t>(2, column.size() / 10)))
    return "too many levels";
  const auto leak = leaks.find(column);
  return leak ? "perhaps known only later, since " + leak->finding : "";
}

/// Of the series that most patients have.
std::vector<const Series*> commonest(const Records& records) {
  std::vector<std::pair<std::size_t, const Series*>> counted;
  for (const Series& series : records.series) counted.emplace_back(Points{series.patient}.distinct_patients(), &series);
  std::ranges::stable_sort(counted, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<const Series*> kept;
  for (const auto& [patients, series] : counted) {
    if (patients > 0 && kept.size() < most_records) kept.push_back(series);
  }
  return kept;
}

/// A log for values that have a long right tail, which would otherwise rule a regression.
std::string with_transform(const std::string& term, const std::vector<double>& sorted) {
  constexpr double least_skewness = 1.5;
  const auto count = static_cast<double>(sorted.size());
  const double mean = std::reduce(sorted.begin(), sorted.end()) / count;
  double second = 0;
  double third = 0;
  std::size_t distinct = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    second += std::pow(sorted[i] - mean, 2) / count;
    third += std::pow(sorted[i] - mean, 3) / count;
    distinct += i == 0 || sorted[i] != sorted[i - 1] ? 1 : 0;
  }
  if (sorted.front() < 0 || distinct < 5 || third < least_skewness * std::pow(second, 1.5)) return term;
  return fmt::format("{}({})", sorted.front() > 0 ? "log" : "log1p", term);
}

class TermChooser {
 public:
  TermChooser(const Cohort& cohort, std::span<const Row> patients, const Times& times)
      : cohort_(cohort), points_(snapshot_points(cohort, patients, times)) {}

  /// `all` is every value that the term could meet in the cohort.
  void consider(const std::string& term, const std::string& name, std::span<const double> all, bool is_count = false) {
    const Column column = *Terms::resolve({.formula = term}, cohort_).read(cohort_, points_).variables.front().front();
    const std::vector<double> sorted =
        sorted_known(column.is_text ? map_levels(column, places_of(column)) : column.numbers);
    const auto informative = static_cast<double>(is_count ? sorted.size() - count_at_most(sorted, 0) : sorted.size());
    if (informative <= (is_count ? least_with_event : least_known) * static_cast<double>(points_.size())) {
      leave_out(name, "too rare");
    } else if (sorted.front() == sorted.back()) {
      leave_out(name, "constant");
    } else if (std::ranges::any_of(all, [](double value) { return std::isinf(value); })) {
      leave_out(name, "infinite values");
    } else {
      std::vector<double> values = sorted;
      for (const double value : all)
        values.front() = value <= 0 ? std::min(values.front(), value) : values.front();  // a log must exist
      terms.push_back(column.is_text ? term : with_transform(term, values));
    }
  }

  void leave_out(const std::string& name, const std::string& reason) { left_out[reason].push_back(name); }

  std::vector<std::string> terms;
  std::map<std::string, std::vector<std::string>> left_out;  ///< By reason.

 private:
  static std::vector<double> places_of(const Column& factor) {
    const std::vector<Row> places = all_rows(factor.levels.size());
    return {places.begin(), places.end()};
  }

  const Cohort& cohort_;
  Points points_;
};

}  // namespace

std::string choose_terms(const Cohort& cohort, std::span<const Row> patients, const Times& times,
                         std::span<const std::string> set_aside, const Context& context) {
  TermChooser chooser(cohort, patients, times);
  const LeakFinder leaks(cohort, patients);
  for (const Column& column : cohort.covariates.columns) {
    if (fits_any(set_aside, column.name)) continue;
    const std::string fault =
        cohort.measurements.find(column.name) != nullptr ? "also a measurement" : fault_of(column, leaks);
    fault.empty() ? chooser.consider(quote_name(column.name), column.name, column.numbers)
                  : chooser.leave_out(column.name, fault);
  }
  for (const Series* series : commonest(cohort.measurements)) {
    const std::string name = quote_name(series->name);
    series->units.size() > 1
        ? chooser.leave_out(series->name, "in several units")
        : chooser.consider(cohort.covariates.find(series->name) == nullptr ? name : "last(" + name + ")", series->name,
                           series->value);
  }
  std::vector<std::string> events;
  for (const EventGroup& group : cohort.event_groups) events.push_back(group.name);
  for (const Series* series : events.empty() ? commonest(cohort.events) : std::vector<const Series*>())
    events.push_back(series->name);
  for (const std::string& name : events) {
    if (cohort.measurements.find(name) == nullptr)
      chooser.consider(fmt::format("count({})", quote_name(name)), name, {}, true);
  }
  for (const auto& [reason, names] : chooser.left_out)
    context.warn("left out of the terms ({}): {}.", reason, join_some(names, ", "));
  if (std::max(cohort.measurements.series.size(), cohort.events.series.size()) > most_records)
    context.note("only the {} commonest measurements and events were considered.", most_records);
  if (chooser.terms.empty())
    refuse("{} has nothing to predict from. Add covariates or records, or give --terms.", cohort.file);
  return join(chooser.terms, " + ");
}

}  // namespace prognosa
