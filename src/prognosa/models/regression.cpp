#include "prognosa/models/regression.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/numeric/distributions.h"

namespace prognosa {
namespace {

Cells ratio_cells(const Contrast& contrast, std::array<std::string_view, 3> names) {
  Cells cells = wald_cells(contrast);
  const double margin = t95(contrast.df) * std::sqrt(contrast.variance);
  cells.insert(cells.end(), {{names[0], std::exp(contrast.estimate)},
                             {names[1], std::exp(contrast.estimate - margin)},
                             {names[2], std::exp(contrast.estimate + margin)}});
  return cells;
}

}  // namespace

void require_enough_deaths(std::size_t coefficients, const TrainingSet& set, const Context& context, double horizon) {
  const std::size_t died = set.patients_dying({.to = is_missing(horizon) ? infinity : horizon});
  const std::string when = is_missing(horizon) ? "" : " within " + format_duration(horizon);
  if (coefficients > died) {
    refuse(
        "the terms make {} coefficients, and only {} patients died{}. Use fewer terms, or merge levels. Cox, landmark "
        "and logistic models also take a --penalty.",
        coefficients, died, when);
  }
  if (5 * coefficients > died) {
    context.warn("{} patients died{}, which is few for {}. Expect the model to do worse on new patients.", died, when,
                 count_of(coefficients, "coefficient"));
  }
}

void require_maximum(const Maximum& maximum, std::span<const std::string> names, std::string_view remedy) {
  if (maximum.stop == Stop::converged) return;
  if (maximum.stop == Stop::infinite_coefficient) {
    refuse(
        "the coefficient of '{}' is infinite: the term puts the deaths in order, or marks a group with none. Take it "
        "out, and check that it was known at the time of the snapshot.{}",
        names[maximum.runaway], remedy);
  }
  refuse("the fit did not converge, and the coefficient of '{}' was still moving. Transform the term or take it out.{}",
         names[maximum.runaway], remedy);
}

void warn_of_aliased(const std::vector<bool>& aliased, std::span<const std::string> names, const Context& context) {
  std::vector<std::string> listed;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (aliased[j] && std::ranges::count(listed, names[j]) == 0) listed.push_back(names[j]);
  }
  if (listed.empty()) return;
  context.warn("no estimate for {}, being constant or collinear with earlier terms: {}.",
               count_of(listed.size(), "column"), join(listed, ", "));
}

Cells wald_cells(const Contrast& contrast) {
  const double se = std::sqrt(contrast.variance);
  const double margin = t95(contrast.df) * se;
  return {{"estimate", contrast.estimate},
          {"se", se},
          {"lower", contrast.estimate - margin},
          {"upper", contrast.estimate + margin},
          {"p", t_p_value(contrast.estimate / se, contrast.df)}};
}

Cells hazard_ratio_cells(const Contrast& contrast) {
  return ratio_cells(contrast, {"hazard_ratio", "hr_lower", "hr_upper"});
}

Cells odds_ratio_cells(const Contrast& contrast) {
  return ratio_cells(contrast, {"odds_ratio", "or_lower", "or_upper"});
}

Cells information_criteria(double loglik, std::size_t parameters, std::size_t deaths) {
  const auto count = static_cast<double>(parameters);
  return {{"aic", 2 * count - 2 * loglik}, {"bic", std::log(static_cast<double>(deaths)) * count - 2 * loglik}};
}

}  // namespace prognosa
