#include "prognosa/models/panel/candidate_labs.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/models/model_options.h"

namespace prognosa {
namespace {

std::string every_measurement(const Cohort& cohort) {
  std::vector<std::string> names;
  for (const Series& series : cohort.measurements.series) {
    const std::string name = quote_name(series.name);
    if (!series.time.empty())
      names.push_back(cohort.covariates.find(series.name) == nullptr ? name : "last(" + name + ", 0)");
  }
  if (names.empty())
    refuse("{} has no measurements beside it, so there are no labs to search. Name candidates with --terms.",
           cohort.file);
  return join(names, " + ");
}

/// The row, among a hundred or more, that makes over half of a column's variance.
std::optional<Row> wild_row(const std::vector<double>& values, const Standardisation& scale,
                            std::span<const Row> rows) {
  const auto known = std::ranges::count_if(rows, [&](Row row) { return !is_missing(values[row]); });
  const double limit = scale.sd * std::sqrt(static_cast<double>(known) / 2);
  const auto found = std::ranges::find_if(rows, [&](Row row) { return std::abs(values[row] - scale.mean) > limit; });
  return known < 100 || found == rows.end() ? std::nullopt : std::optional(*found);
}

/// The variables that are a term of their own, and one number.
std::vector<std::size_t> plain_variables(const Terms& terms, const Frame& frame, bool shares_terms,
                                         const Context& context) {
  std::vector<std::size_t> variables;
  for (const Term& term : terms.formula().terms) {
    const std::size_t v = term.variables.front();
    if (term.variables.size() == 1 && frame.variables[v].size() == 1 && !frame.variables[v].front()->is_text &&
        !terms.formula().variables[v].is_call("rcs")) {
      variables.push_back(v);
    } else if (shares_terms) {
      context.note("'{}' is not one number, so it is no candidate for a panel.", terms.formula().label(term));
    } else {
      refuse("a panel's candidates are single numbers, and '{}' is not. Take it out of --terms.",
             terms.formula().label(term));
    }
  }
  std::ranges::sort(variables, {}, [&](std::size_t v) { return terms.formula().variables[v].label(); });
  return variables;
}

}  // namespace

CandidateLabs::CandidateLabs(const Training& training, const Points& points, std::span<const Row> fitting,
                             double max_age, const Context& context) {
  const auto named = training.settings.given(option::terms);
  const Terms terms = Terms::resolve({.formula = named ? *named : every_measurement(training.cohort),
                                      .max_age = max_age,
                                      .set_aside = training.set_aside},
                                     training.cohort);
  frame_ = terms.read(training.cohort, points);
  terms.require_finite(frame_, training.cohort, points);
  const std::vector<std::size_t> variables = plain_variables(terms, frame_, training.shares_terms, context);
  std::vector<Standardisation> all_scales(variables.size());
  parallel_for(variables.size(), [&](std::size_t i) {
    all_scales[i] = Standardisation::of(frame_.variables[variables[i]].front()->numbers, fitting);
  });
  std::vector<std::string> rare;
  std::vector<std::string> constant;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const std::vector<double>& numbers = frame_.variables[variables[i]].front()->numbers;
    const std::string label = terms.formula().variables[variables[i]].label();
    if (!named && 2 * static_cast<std::size_t>(std::ranges::count_if(numbers, is_missing)) > numbers.size()) {
      rare.push_back(label);
    } else if (all_scales[i].sd == 0) {
      constant.push_back(label);
    } else {
      labels.push_back(label);
      sources_.push_back(terms.formula().variables[variables[i]].source);
      if (const auto row = wild_row(numbers, all_scales[i], fitting)) {
        context.warn("{}: this one value makes most of the variance of {}, and may hide its effect. Check it.",
                     place_of(terms.inputs()[terms.inputs_of(variables[i]).front()], training.cohort,
                              points.patient[*row], points.at[*row]),
                     label);
      }
      values.push_back(&numbers);
      scales.push_back(all_scales[i]);
    }
  }
  if (!rare.empty())
    context.note("no candidate, being at under half of the visits: {}, such as {}. --terms can name any.",
                 count_of(rare.size(), "measurement"), rare.front());
  if (!constant.empty())
    context.warn("no candidate, being constant or absent where panels are fitted: {}.", join(constant, ", "));
}

std::string CandidateLabs::text(const Panel& panel) const {
  return join(take(labels, std::vector<Row>(panel.begin(), panel.end())), "+");
}

std::string CandidateLabs::formula(const Panel& panel) const {
  return join(take(sources_, std::vector<Row>(panel.begin(), panel.end())), " + ");
}

std::vector<Row> CandidateLabs::complete_rows(const Panel& panel) const {
  return rows_where(frame_.rows, [&](Row row) {
    return std::ranges::none_of(panel, [&](std::uint16_t c) { return is_missing((*values[c])[row]); });
  });
}

}  // namespace prognosa
