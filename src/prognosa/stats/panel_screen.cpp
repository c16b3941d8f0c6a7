#include "prognosa/stats/panel_screen.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

void PanelScreen::Gathered::load(const PanelVisits& visits, const Panel& panel) {
  const std::vector<std::uint64_t> marks = visits.complete({panel.data(), panel.size()});
  classes = visits.classes_among(marks);
  const std::size_t stride = 64 * marks.size() + column_slack;
  values.resize(stride * panel.size());
  starts.clear();
  for (const std::uint16_t candidate : panel) {
    float* column = &values[stride * starts.size()];
    copy_marked(visits.single[candidate].data(), marks, column);
    starts.push_back(column);
  }
}

void PanelScreen::load(const Panel& panel) {
  panel_ = panel;
  fitting_.load(data_.fitting, panel);
  selecting_.load(data_.selecting, panel);
}

PanelScreen::Step PanelScreen::take_step(const Classes& classes, PanelCoefficients& coefficients) const {
  const std::size_t size = panel_.size() + 1;
  PanelCoefficients of_living;  // a death's residual is its chance of living
  std::ranges::transform(coefficients, of_living.begin(), std::negate());
  const LogisticSums deaths = logistic_sums(fitting_.columns(), classes.deaths, of_living);
  const LogisticSums living = logistic_sums(fitting_.columns(), classes.living, coefficients);
  const double half = static_cast<double>(classes.living.end) / 2;
  const double death_weight = half / static_cast<double>(classes.deaths.size());
  const double living_weight = half / static_cast<double>(classes.living.size());
  std::vector<double> score(size);
  Matrix information(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    score[i] = death_weight * deaths.first[i] - living_weight * living.first[i] - (i == 0 ? 0 : coefficients[i]);
    for (std::size_t j = 0; j <= i; ++j) {
      information(i, j) = information(j, i) =
          death_weight * deaths.second[i][j] + living_weight * living.second[i][j] + (i == j && i > 0 ? 1 : 0);
    }
  }
  const Cholesky factors(information);
  if (factors.rank() < size) return {missing, missing, missing};
  const std::vector<double> change = factors.solve(score);
  Step step{std::abs(change[0]), 0, 0};
  for (std::size_t j = 0; j < size; ++j) coefficients[j] += change[j];
  for (std::size_t j = 1; j < size; ++j) {
    step.move += std::abs(change[j]) * data_.fitting.tail[panel_[j - 1]];
    step.length = std::hypot(step.length, change[j]);
  }
  step.spread = std::sqrt(quadratic_form(information, std::span(coefficients).first(size)) / information(0, 0));
  return step;
}

double PanelScreen::count_wins(const Classes& classes, const PanelCoefficients& coefficients, double spread,
                               double margin, std::size_t bins) {
  const double per_unit = static_cast<double>(bins) / (10 * spread);
  PanelCoefficients to_bins;
  std::ranges::transform(coefficients, to_bins.begin(), [&](double coefficient) { return coefficient * per_unit; });
  to_bins[0] += static_cast<double>(bins) / 2;
  counts_.assign(2 * bins, 0);
  const std::span<std::uint32_t> deaths = std::span(counts_).first(bins);
  const std::span<std::uint32_t> living = std::span(counts_).subspan(bins);
  add_to_histogram(selecting_.columns(), classes.deaths, to_bins, deaths);
  add_to_histogram(selecting_.columns(), classes.living, to_bins, living);
  const auto lead = static_cast<std::size_t>(std::min(std::ceil(margin * per_unit), static_cast<double>(bins)));
  std::uint64_t beaten = 0;
  std::uint64_t wins = 0;
  for (std::size_t bin = 0; bin < lead; ++bin) beaten += living[bin];
  for (std::size_t bin = 0; bin < bins; ++bin) {
    beaten += bin + lead < bins ? living[bin + lead] : 0;
    wins += beaten * deaths[bin];
  }
  return static_cast<double>(wins) / static_cast<double>(classes.deaths.size()) /
         static_cast<double>(classes.living.size());
}

double PanelScreen::highest_auc(std::size_t horizon, Care care, PanelCoefficients& coefficients) {
  constexpr int most_steps = 15;
  constexpr double rounding = 2e-4;  // what single precision may leave in the log odds
  const Classes fitted = fitting_.classes[horizon];
  const Classes selected = selecting_.classes[horizon];
  if (!fitted.has_both() || !selected.has_both()) return missing;
  for (int taken = 0; taken < most_steps; ++taken) {
    const Step step = take_step(fitted, coefficients);
    if (!(step.spread > 0 && step.spread < 1e4)) break;
    if (step.move > (care == Care::coarse ? 0.5 : 0.02)) continue;
    // The logistic loss's third derivative is bounded by its second, so a step this small leaves an error of about move
    // / 2 of itself. The margin is four times that.
    const double margin = 2 * step.move * step.length + rounding * (1 + step.spread);
    return count_wins(selected, coefficients, step.spread, margin, care == Care::coarse ? 1024 : 16384);
  }
  coefficients = {};
  return 1;
}

}  // namespace prognosa
