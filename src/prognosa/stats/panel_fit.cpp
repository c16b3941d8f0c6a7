#include "prognosa/stats/panel_fit.h"

#include <algorithm>
#include <bit>

#include "prognosa/numeric/sort.h"
#include "prognosa/stats/logistic_likelihood.h"

namespace prognosa {
namespace {

/// The first `count` marked rows of the panel, each led by 1.
Matrix marked_rows(const PanelVisits& visits, const Panel& panel, std::span<const std::uint64_t> marks,
                   std::size_t count) {
  Matrix x(count, panel.size() + 1);
  for (std::size_t word = 0, i = 0; i < count; ++word) {
    for (std::uint64_t bits = marks[word]; bits != 0 && i < count; bits &= bits - 1, ++i) {
      const std::size_t row = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
      x(i, 0) = 1;
      for (std::size_t j = 0; j < panel.size(); ++j) x(i, j + 1) = visits.exact[panel[j]][row];
    }
  }
  return x;
}

}  // namespace

std::optional<PanelCoefficients> fit_panel(const PanelVisits& visits, const Panel& panel, std::size_t horizon,
                                           const PanelCoefficients& start) {
  const std::vector<std::uint64_t> marks = visits.complete({panel.data(), panel.size()});
  const Classes classes = visits.classes_among(marks)[horizon];
  if (!classes.has_both()) return std::nullopt;
  const Matrix x = marked_rows(visits, panel, marks, classes.living.end);
  BinaryOutcomes outcomes{std::vector<std::uint8_t>(classes.deaths.size(), 1), {}};
  outcomes.happened.resize(x.rows());
  for (const IndexRange rows : {classes.deaths, classes.living}) {
    outcomes.weight.resize(rows.end, static_cast<double>(x.rows()) / 2 / static_cast<double>(rows.size()));
  }
  LogisticLikelihood likelihood(x, outcomes, 1);
  Maximum maximum = likelihood.maximise({start.begin(), start.begin() + static_cast<std::ptrdiff_t>(x.cols())});
  if (maximum.stop != Stop::converged || std::ranges::count(maximum.aliased, true) > 0)
    maximum = likelihood.maximise();  // a wild start
  PanelCoefficients coefficients{};
  std::ranges::copy(maximum.coefficients, coefficients.begin());
  return coefficients;
}

PanelScore score_panel(const PanelVisits& visits, const Panel& panel, std::size_t horizon,
                       const PanelCoefficients& coefficients, const Panel& also) {
  std::vector<std::uint16_t> wanted(panel.begin(), panel.end());
  wanted.insert(wanted.end(), also.begin(), also.end());
  const std::vector<std::uint64_t> marks = visits.complete(wanted);
  const Classes classes = visits.classes_among(marks)[horizon];
  const Matrix x = marked_rows(visits, panel, marks, classes.living.end);
  std::vector<double> scores(x.rows());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    for (std::size_t j = 1; j < x.cols(); ++j) scores[i] += coefficients[j] * x(i, j);
  }
  const std::span<double> deaths = std::span(scores).first(classes.deaths.size());
  const std::span<double> living = std::span(scores).subspan(classes.deaths.size());
  sort_values(deaths);
  sort_values(living);
  double twice_won = 0;
  for (std::size_t below = 0, up_to = 0; const double score : deaths) {
    while (below < living.size() && living[below] < score) ++below;
    while (up_to < living.size() && living[up_to] <= score) ++up_to;
    twice_won += static_cast<double>(below + up_to);
  }
  return {twice_won / (2 * static_cast<double>(deaths.size()) * static_cast<double>(living.size())), x.rows()};
}

}  // namespace prognosa
