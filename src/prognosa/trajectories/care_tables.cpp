#include "prognosa/trajectories/care_tables.h"

#include <algorithm>
#include <cmath>

#include "prognosa/models/regression.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/trajectories/adjustment.h"
#include "prognosa/trajectories/pooled_odds.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

/// With Wilson's (1927) interval.
Cells rate_cells(std::span<const double> values) {
  const auto cases = static_cast<double>(std::ranges::count(values, 1.0));
  const double known = cases + static_cast<double>(std::ranges::count(values, 0.0));
  const double centre = (cases + z95 * z95 / 2) / (known + z95 * z95);
  const double margin = z95 * std::sqrt(cases * (known - cases) / known + z95 * z95 / 4) / (known + z95 * z95);
  return {{"patients", known},
          {"cases", cases},
          {"rate", cases / known},
          {"lower", std::max(centre - margin, 0.0)},
          {"upper", std::min(centre + margin, 1.0)}};
}

Cells odds_cells(const PooledOdds& fit, std::size_t coefficient, bool exists) {
  const bool is_estimated = exists && fit.estimates.stop == Stop::converged;
  Cells cells =
      wald_cells(is_estimated ? fit.estimates.coefficient(coefficient) : Contrast{missing, missing, infinity});
  return {{"odds_ratio", std::exp(cells[0].number)},
          {"lower", std::exp(cells[2].number)},
          {"upper", std::exp(cells[3].number)},
          cells[4]};
}

BinaryOutcomes known_values(std::span<const double> values) {
  BinaryOutcomes target;
  for (const double value : values) {
    target.happened.push_back(value == 1 ? 1 : 0);
    target.weight.push_back(is_missing(value) ? 0 : 1);
  }
  return target;
}

/// `names` are those of the coefficients.
void warn_of_fit(const std::string& target, const PooledOdds& fit, std::span<const std::string> names,
                 const Adjustment& adjustment, const Context& context) {
  if (fit.estimates.stop != Stop::converged) {
    context.warn("{} has no odds ratio: {} its yes from its no.", target,
                 fit.estimates.runaway == 0 ? "too few patients differ in it to tell"
                                            : "'" + names[fit.estimates.runaway] + "' wholly parts");
    return;
  }
  std::vector<std::string> labels;
  for (const auto& [v, level] : fit.one_sided) {
    const Coding& coding = adjustment.encoding.coding(v);
    labels.push_back(adjustment.encoding.terms().formula().variables[v].label() + "=" +
                     (coding.is_factor ? coding.levels[level] : fmt::to_string(level)));
  }
  if (labels.empty()) warn_of_aliased(fit.estimates.aliased, names, context);
  if (!labels.empty())
    context.warn("{} does not vary where {}, whose patients are left out of that regression.", target,
                 join_some(labels, ", "));
  if (const std::size_t rarer = std::min(fit.cases, fit.patients - fit.cases);
      rarer < 5 * (fit.estimates.estimated() - 1))
    context.warn("{} has {} on its rarer side, which is few for {}.", target, count_of(rarer, "patient"),
                 count_of(fit.estimates.estimated() - 1, "coefficient"));
}

std::vector<std::string> coefficient_names(std::span<const std::string> leading, const Adjustment& adjustment) {
  std::vector<std::string> names = adjustment.encoding.column_names();
  names.insert(names.begin(), leading.begin(), leading.end());
  names.insert(names.begin(), "(intercept)");
  return names;
}

Table outcome_table(const Placement& placed, std::span<const CareOutcome> outcomes, const Adjustment& adjustment,
                    const Context& context) {
  std::vector<BinaryOutcomes> targets;
  for (const CareOutcome& outcome : outcomes) targets.push_back(known_values(take(outcome.values, adjustment.rows)));
  const std::vector<PooledOdds> fits =
      fit_pooled_odds(cluster_columns(placed, adjustment.rows), adjustment.designs, targets);
  const std::vector<std::string> names = coefficient_names(std::span(placed.names).subspan(1), adjustment);
  Table table("outcomes");
  for (std::size_t t = 0; t < outcomes.size(); ++t) {
    warn_of_fit(outcomes[t].name, fits[t], names, adjustment, context);
    // With nobody in the first cluster, the last would quietly become the reference.
    const bool has_reference =
        fits[t].estimates.stop == Stop::converged && !fits[t].estimates.aliased[placed.names.size() - 1];
    for (std::size_t k = 1; k < placed.names.size(); ++k) {
      Cells cells = odds_cells(fits[t], k, has_reference);
      cells.insert(cells.end(), {{"cluster", placed.names[k]},
                                 {"versus", placed.names[0]},
                                 {"patients", fits[t].patients},
                                 {"cases", fits[t].cases}});
      table.add_row({{"outcome", outcomes[t].name}}, cells);
    }
  }
  return table;
}

Table membership_table(const Placement& placed, const Adjustment& adjustment, const Context& context) {
  std::vector<BinaryOutcomes> targets(placed.names.size() - 1);
  for (std::size_t t = 0; t < targets.size(); ++t) {
    for (const Row row : adjustment.rows) {
      const auto cluster = static_cast<std::size_t>(placed.projection.cluster[row]);
      targets[t].happened.push_back(cluster == t + 1 ? 1 : 0);
      targets[t].weight.push_back(cluster == t + 1 || cluster == 0 ? 1 : 0);
    }
  }
  const std::vector<PooledOdds> fits = fit_pooled_odds(Matrix(adjustment.rows.size(), 0), adjustment.designs, targets);
  Table table("membership");
  for (std::size_t t = 0; t < targets.size(); ++t) {
    warn_of_fit("being " + placed.names[t + 1], fits[t], coefficient_names({}, adjustment), adjustment, context);
    const std::vector<DesignColumn>& columns = adjustment.encoding.columns();
    for (std::size_t j = 0; j < columns.size(); ++j) {
      // A level has no odds ratio without its own patients, or those of the reference.
      const auto lost_a_level = [&](const DesignColumn::Part& part) {
        const std::size_t level = adjustment.encoding.coding(part.variable).is_factor ? part.index : 1;
        return fits[t].one_sided.contains({part.variable, 0}) || fits[t].one_sided.contains({part.variable, level});
      };
      table.add_row({{"cluster", placed.names[t + 1]}, {"term", columns[j].name}},
                    odds_cells(fits[t], j + 1, std::ranges::none_of(columns[j].parts, lost_a_level)));
    }
  }
  return table;
}

}  // namespace

void add_care_tables(const Placement& placed, std::span<const CareOutcome> outcomes, Results& results,
                     const Context& context) {
  const bool adjusts = placed.settings.has(option::trajectory::adjust);
  if (outcomes.empty() && !adjusts) return;
  for (const CareOutcome& outcome : outcomes) {
    for (std::size_t k = 0; k < placed.names.size(); ++k)
      results.table("rates").add_row({{"outcome", outcome.name}, {"cluster", placed.names[k]}},
                                     rate_cells(take(outcome.values, placed.projection.members(k))));
  }
  const Adjustment adjustment = Adjustment::make(placed, outcomes, context);
  if (adjusts) results.tables.push_back(adjustment.characteristics);
  if (placed.names.size() == 1) {
    context.warn("there is one cluster, and so no odds ratio.");
    return;
  }
  if (adjusts) results.tables.push_back(membership_table(placed, adjustment, context));
  if (!outcomes.empty()) results.tables.push_back(outcome_table(placed, outcomes, adjustment, context));
}

}  // namespace prognosa
