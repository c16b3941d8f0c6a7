#include "prognosa/models/landmark/period_fitter.h"

#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/models/regression.h"

namespace prognosa {
namespace {

constexpr std::size_t deaths_per_coefficient = 10;

std::vector<double> with_open_end(std::span<const double> cuts) {
  std::vector<double> ends(cuts.begin(), cuts.end());
  ends.push_back(infinity);
  return ends;
}

}  // namespace

std::string describe(Period period) {
  if (period.to == infinity) return format_duration(period.from) + " on";
  return fmt::format("{} to {}", format_duration(period.from), format_duration(period.to));
}

PeriodFitter::PeriodFitter(const TrainingSet& set, const LandmarkModel& model, const HazardMethod& method,
                           const Context& context)
    : set_(set), model_(model), method_(method), context_(context), order_(order_by_time(set.outcomes)) {
  for (const std::size_t column : model.layout.column) names_.push_back(set.columns()[column].name);
}

CoxDesign PeriodFitter::design_of(const RiskSets& sets, const Design& design) const {
  const EffectLayout& layout = model_.layout;
  const std::size_t columns = design.columns.size();
  if (layout.any_varies() && model_.landmarks.has_visits()) {
    return {sets, {layout.size(), [&](IndexRange rows, Matrix& block) {
                     Matrix x(rows.size(), columns);
                     design.fill(rows, x);
                     for (std::size_t i = 0; i < rows.size(); ++i) {
                       layout.expand(x.row(i), set_.points.at[rows.begin + i], block.row(i));
                     }
                   }}};
  }
  return {sets, design.source(), expansion()};
}

Expansion PeriodFitter::expansion() const {
  const EffectLayout& layout = model_.layout;
  if (!layout.any_varies()) return Expansion::identity(layout.size());
  Expansion made{.column = layout.column, .factor = Matrix(set_.outcomes.strata, layout.size())};
  const std::vector<double> ones(layout.of_column.size(), 1.0);
  for (std::size_t k = 0; k < made.factor.rows(); ++k)
    layout.expand(ones, model_.landmarks.starts[k], made.factor.row(k));
  return made;
}

PeriodFit PeriodFitter::fit(Period period) const {
  const RiskSets sets(set_.outcomes, order_, period);
  if (set_.partitioned) return {fit_partitioned_hazards(set_, sets, expansion(), method_), period};
  return {fit_hazards(
              set_, sets, [&](const Design& design) { return design_of(sets, design); }, method_, context_),
          period};
}

std::optional<std::size_t> PeriodFitter::lost_coefficient(const PeriodFit& period_fit, bool constants_only) {
  const EffectLayout& layout = model_.layout;
  for (std::size_t j = 0; j < layout.size(); ++j) {
    if (!period_fit.estimates.aliased[j] || (constants_only && j != layout.of_column[layout.column[j]].begin)) continue;
    if (!always_aliased_) always_aliased_ = fit({}).estimates.aliased;
    if (!(*always_aliased_)[j]) return j;
  }
  return std::nullopt;
}

std::vector<PeriodFit> PeriodFitter::fit_between(std::span<const double> cuts) {
  std::vector<PeriodFit> fits;
  for (const double end : with_open_end(cuts)) {
    const Period period{fits.empty() ? 0 : fits.back().period.to, end};
    const std::string remedy =
        cuts.empty() ? ""
                     : fmt::format(" This is in the period {}: with fewer --periods it may not be.", describe(period));
    if (const std::size_t died = set_.patients_dying(period);
        died < std::max<std::size_t>(1, method_.penalty ? 0 : names_.size())) {
      refuse("--periods: {} patients die in the period {}, too few for {} coefficients. Use fewer periods.", died,
             describe(period), names_.size());
    }
    fits.push_back(fit(period));
    require_maximum(fits.back().estimates, names_, remedy);
    if (const auto lost = cuts.empty() ? std::nullopt : lost_coefficient(fits.back(), true)) {
      refuse("'{}' has no estimate, since it does not vary among those at risk.{}", names_[*lost], remedy);
    }
  }
  return fits;
}

std::vector<PeriodFit> PeriodFitter::join(std::span<const double> cuts, std::size_t coefficients) {
  std::vector<PeriodFit> fits;
  const auto add_if_sound = [&](Period period) {
    if (set_.patients_dying(period) < deaths_per_coefficient * std::max<std::size_t>(1, coefficients)) return false;
    PeriodFit candidate = fit(period);
    if (candidate.estimates.stop != Stop::converged || lost_coefficient(candidate, false)) return false;
    fits.push_back(std::move(candidate));
    return true;
  };
  const auto start = [&] { return fits.empty() ? 0 : fits.back().period.to; };
  for (const double cut : cuts) add_if_sound({start(), cut});
  while (!fits.empty()) {
    if (add_if_sound({start(), infinity})) return fits;
    fits.pop_back();
  }
  return fit_between({});
}

std::vector<PeriodFit> PeriodFitter::fit_joining(std::span<const double> cuts) {
  std::vector<PeriodFit> fits = join(cuts, names_.size());
  // A term with no estimate must change nothing else, so it cannot count towards the deaths that a period needs.
  const std::size_t estimated = fits.front().estimates.estimated();
  return estimated == names_.size() ? fits : join(cuts, estimated);
}

}  // namespace prognosa
