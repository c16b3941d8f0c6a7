#include "prognosa/models/training_set.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/models/model_options.h"

namespace prognosa {
namespace {

std::size_t count_missing(const Column& column) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < column.size(); ++row) count += column.missing_at(row) ? 1 : 0;
  return count;
}

/// Candidate snapshots, from which some are then left out.
class Selection {
 public:
  Selection(const Cohort& cohort, const Terms& terms, Points candidates, double window)
      : cohort_(cohort), terms_(terms), window_(window), points(std::move(candidates)) {
    read();
    levels_without_deaths.resize(frame.variables.size());
  }

  void drop_incomplete(const Context& context) {
    const std::vector<Row> complete = frame.complete_rows();
    if (complete.size() == frame.rows) return;
    std::vector<std::string> gaps;
    for (std::size_t v = 0; v < frame.variables.size(); ++v) {
      const std::size_t count = count_missing(*frame.variables[v].front());
      const std::string label = terms_.formula().variables[v].label();
      if (count == frame.rows) {
        refuse("the term '{}' has no value in any snapshot. Take it out, or fit a model at later times.", label);
      }
      if (count > 0) gaps.push_back(fmt::format("{} in {}", label, with_thousands(count)));
    }
    if (complete.empty()) refuse("no snapshot has every term. Missing are {}. Take a term out.", join(gaps, ", "));
    context.warn("{} of {} snapshots are incomplete, and are left out. Missing are {}.",
                 with_thousands(frame.rows - complete.size()), with_thousands(frame.rows), join(gaps, ", "));
    keep(complete);
  }

  void drop_levels_without_deaths(const Context& context) {
    std::vector<std::uint8_t> unusable(frame.rows);
    for (std::size_t v = 0; v < frame.variables.size(); ++v) {
      const Column& factor = *frame.variables[v].front();
      if (!factor.is_text || v == terms_.strata_variable()) continue;
      std::vector<std::uint8_t> has_death(factor.levels.size());
      for (std::size_t row = 0; row < frame.rows; ++row) has_death[factor.codes[row]] |= outcomes.died[row];
      const std::vector<std::size_t> counts = level_counts(factor);
      const std::vector<Row> levels =
          rows_where(counts.size(), [&](Row l) { return counts[l] > 0 && has_death[l] == 0; });
      if (levels.empty()) continue;
      levels_without_deaths[v] = take(factor.levels, levels);
      std::size_t snapshots = 0;
      for (const Row level : levels) snapshots += counts[level];
      for (std::size_t row = 0; row < frame.rows; ++row) unusable[row] |= has_death[factor.codes[row]] == 0 ? 1 : 0;
      context.warn("nobody died in {} of {}, such as '{}'. There is no estimate or risk there, and {} are left out.",
                   count_of(levels.size(), "level"), terms_.formula().variables[v].label(),
                   levels_without_deaths[v].front(), count_of(snapshots, "snapshot"));
    }
    if (std::ranges::count(unusable, 1) > 0) keep(rows_where(frame.rows, [&](Row row) { return unusable[row] == 0; }));
  }

 private:
  void keep(std::span<const Row> rows) {
    points = take(points, rows);
    read();
  }

  void read() {
    frame = {};
    frame = terms_.read(cohort_, points);
    outcomes = outcomes_of(cohort_, points);
    outcomes.censor_at(window_);
  }

  const Cohort& cohort_;
  const Terms& terms_;
  double window_;

 public:
  Points points;
  Frame frame;
  Outcomes outcomes;
  std::vector<std::vector<std::string>> levels_without_deaths;
};

}  // namespace

std::size_t TrainingSet::patients_dying(Period period) const {
  std::size_t count = 0;
  Row previous = 0;
  for (std::size_t row = 0; row < points.size(); ++row) {
    if (outcomes.died[row] == 0 || outcomes.time[row] <= period.from || outcomes.time[row] > period.to) continue;
    count += count == 0 || points.patient[row] != previous ? 1 : 0;
    previous = points.patient[row];
  }
  return count;
}

Cells TrainingSet::summary() const {
  return {{"patients", points.distinct_patients()},
          {"patients_died", patients_dying()},
          {"snapshots", points.size()},
          {"deaths", outcomes.deaths()},
          {"dropped", dropped}};
}

Terms resolve_terms(const Training& training, std::optional<std::string> strata) {
  return Terms::resolve({.formula = training.settings[option::terms],
                         .max_age = training.settings.given(option::max_age).value_or(infinity),
                         .strata = std::move(strata),
                         .set_aside = training.set_aside},
                        training.cohort);
}

TrainingSet make_training_set(const Cohort& cohort, Terms terms, Points points, double window, const Context& context) {
  const std::size_t candidates = points.size();
  if (candidates == 0) refuse("nobody in {} is followed past the times of --at. Choose earlier ones.", cohort.file);
  Selection selection(cohort, terms, std::move(points), window);
  selection.drop_incomplete(context);
  if (selection.outcomes.deaths() == 0) {
    refuse("{}, column {}: none of the {} ends in death{}, so there is nothing to fit. Check the column's codes.",
           cohort.file, cohort.event_column, count_of(selection.points.size(), "snapshot"),
           std::isfinite(window) ? " within --window" : "");
  }
  terms.require_finite(selection.frame, cohort, selection.points);
  selection.drop_levels_without_deaths(context);

  TrainingRanges ranges = TrainingRanges::learn(terms, selection.frame, cohort, selection.points);
  Encoding encoding = Encoding::learn(std::move(terms), selection.frame, selection.levels_without_deaths);
  Design design = encoding.apply(selection.frame);
  encoding.centre(design);
  const std::size_t dropped = candidates - selection.points.size();
  return {std::move(selection.points),
          std::move(selection.outcomes),
          {std::move(encoding), std::move(ranges)},
          std::move(design),
          dropped};
}

}  // namespace prognosa
