#include "prognosa/models/selection.h"

#include <algorithm>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/features/factors.h"

namespace prognosa {

std::vector<std::string> find_levels_without_deaths(const Column& factor, std::span<const std::uint8_t> died) {
  std::vector<std::uint8_t> has_death(factor.levels.size());
  for (std::size_t row = 0; row < factor.size(); ++row) {
    if (died[row] != 0 && !factor.missing_at(row)) has_death[factor.codes[row]] = 1;
  }
  if (std::ranges::count(has_death, 0) == 0) return {};
  const std::vector<std::size_t> counts = level_counts(factor);
  return take(factor.levels, rows_where(counts.size(), [&](Row l) { return counts[l] > 0 && has_death[l] == 0; }));
}

Selection::Selection(const Cohort& cohort, Terms terms, Points candidates, double window)
    : points(std::move(candidates)), cohort_(cohort), terms_(std::move(terms)), window_(window) {
  read();
}

void Selection::read() {
  frame = {};  // first, so that two are never held at once
  frame = terms_.read(cohort_, points);
  outcomes = outcomes_of(cohort_, points);
  outcomes.censor_at(window_);
  levels_without_deaths.resize(frame.variables.size());
}

std::size_t Selection::keep(std::span<const Row> rows) {
  const std::size_t left_out = points.size() - rows.size();
  if (left_out == 0) return 0;
  if (rows.empty())
    refuse("no snapshot is left to fit. Check the columns of weights, entries and strata in {}.", cohort_.file);
  points = take(points, rows);
  read();
  return left_out;
}

std::size_t Selection::missing_in(std::size_t variable) const {
  const Column& column = *frame.variables[variable].front();
  return static_cast<std::size_t>(std::ranges::count(column.codes, no_level) +
                                  std::ranges::count_if(column.numbers, is_missing));
}

std::vector<std::size_t> Selection::incomplete_variables() const {
  std::vector<std::size_t> found;
  for (std::size_t v = 0; v < frame.variables.size(); ++v) {
    const std::size_t count = missing_in(v);
    if (count == frame.rows) {
      refuse("the term '{}' has no value in any snapshot. Take it out, or fit a model at later times.",
             terms_.formula().variables[v].label());
    }
    if (count > 0) found.push_back(v);
  }
  return found;
}

std::string Selection::describe_gaps(std::span<const std::size_t> variables) const {
  std::vector<std::string> described;
  for (const std::size_t v : variables)
    described.push_back(fmt::format("{} in {}", terms_.formula().variables[v].label(), with_thousands(missing_in(v))));
  return join_some(described, ", ");
}

void Selection::require_no_identifier() const {
  constexpr std::size_t surely_few = 10;
  for (std::size_t v = 0; v < frame.variables.size(); ++v) {
    const Column& factor = *frame.variables[v].front();
    if (factor.levels.size() <= surely_few || v == terms_.strata_variable()) continue;
    const std::size_t levels =
        factor.levels.size() - static_cast<std::size_t>(std::ranges::count(level_counts(factor), 0));
    const std::size_t patients =
        take(points, rows_where(frame.rows, [&](Row row) { return !factor.missing_at(row); })).distinct_patients();
    if (levels <= surely_few || 2 * levels <= patients) continue;
    refuse("'{0}' has {1} among {2}, so it names them and predicts nothing. Take it out, as in '. - {0}'.",
           terms_.formula().variables[v].source, count_of(levels, "level"), count_of(patients, "patient"));
  }
}

void Selection::drop_unobserved(const Context& context) {
  if (outcomes.entry.empty() && outcomes.weight.empty()) return;
  const std::size_t count = keep(rows_where(frame.rows, [&](Row row) { return outcomes.is_observed(row); }));
  if (count > 0)
    context.warn("{}{}{}: {} left out.", outcomes.weight.empty() ? "" : "a weight of 0",
                 outcomes.weight.empty() || outcomes.entry.empty() ? "" : ", or ",
                 outcomes.entry.empty() ? "" : "no time at risk after entry", count_of(count, "snapshot"));
}

void Selection::drop_incomplete(const Context& context) {
  const std::vector<Row> complete = frame.complete_rows();
  if (complete.size() == frame.rows) return;
  if (complete.empty())
    refuse("no snapshot has every term. Missing are {}. Take a term out, or use --missing.", describe_gaps());
  context.warn("{} of {} snapshots are incomplete, and are left out. Missing are {}. --missing can keep them.",
               with_thousands(frame.rows - complete.size()), with_thousands(frame.rows), describe_gaps());
  keep(complete);
}

void Selection::drop_without_stratum(const Context& context) {
  const auto strata = terms_.strata_variable();
  if (!strata) return;
  const std::size_t count =
      keep(rows_where(frame.rows, [&](Row row) { return !frame.variables[*strata].front()->missing_at(row); }));
  if (count > 0) context.warn("no stratum: {} left out.", count_of(count, "snapshot"));
}

void Selection::add_indicators(std::span<const std::size_t> variables) {
  std::vector<std::size_t> chosen;
  for (const std::size_t variable : variables) {
    const auto is_twin = [&](std::size_t v) {
      return terms_.inputs_of(v) == terms_.inputs_of(variable) && missing_in(v) == missing_in(variable);
    };
    if (std::ranges::none_of(chosen, is_twin)) chosen.push_back(variable);
  }
  terms_ = terms_.with_indicators(chosen, cohort_);
  read();
}

void Selection::drop_empty_history(const Context& context) {
  Formula kept = terms_.formula();
  std::vector<std::string> empty;
  std::erase_if(kept.terms, [&](const Term& term) {
    if (!term.is_of_history || missing_in(term.variables.front()) < frame.rows) return false;
    empty.push_back(kept.label(term));
    return true;
  });
  if (empty.empty()) return;
  if (kept.terms.empty()) refuse("no snapshot has a value of {}. Fit at later times.", join_some(empty, ", "));
  context.note("no snapshot has a value of {} of history(), which are left out: {}.", count_of(empty.size(), "term"),
               join_some(empty, ", "));
  terms_ = terms_.with_formula(kept.text(), cohort_);
  read();
}

void Selection::drop_levels_without_deaths(const Context& context) {
  std::vector<std::uint8_t> unusable(frame.rows);
  for (std::size_t v = 0; v < frame.variables.size(); ++v) {
    const Column& factor = *frame.variables[v].front();
    if (!factor.is_text || v == terms_.strata_variable()) continue;
    levels_without_deaths[v] = find_levels_without_deaths(factor, outcomes.died);
    if (levels_without_deaths[v].empty()) continue;
    const std::vector<double> is_deathless = has_level(factor, levels_without_deaths[v]);
    const std::vector<Row> rows = rows_where(frame.rows, [&](Row row) { return is_deathless[row] == 1; });
    for (const Row row : rows) unusable[row] = 1;
    context.warn("nobody died in {} of {}, such as '{}', so there is no estimate or risk there: {} left out.",
                 count_of(levels_without_deaths[v].size(), "level"), terms_.formula().variables[v].label(),
                 levels_without_deaths[v].front(), count_of(rows.size(), "snapshot"));
  }
  if (std::ranges::count(unusable, 1) > 0) keep(rows_where(frame.rows, [&](Row row) { return unusable[row] == 0; }));
}

}  // namespace prognosa
