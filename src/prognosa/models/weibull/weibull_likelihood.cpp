#include "prognosa/models/weibull/weibull_likelihood.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

WeibullLikelihood::WeibullLikelihood(const Matrix& columns, const Outcomes& outcomes)
    : z_(columns.rows(), columns.cols() + 2), death_totals_(z_.stride()), hazards_(z_.rows()) {
  for (Row row = 0; row < z_.rows(); ++row)
    fill(columns.row(row).first(columns.cols()), outcomes.time[row], z_.row(row));
  const std::vector<double> died(outcomes.died.begin(), outcomes.died.end());
  add_weighted_rows(z_.block(), died.data(), death_totals_.data());
}

void WeibullLikelihood::fill(std::span<const double> columns, double time, std::span<double> z) {
  z[0] = 1;
  z[1] = std::log(time);
  std::ranges::copy(columns, z.begin() + 2);
}

double WeibullLikelihood::evaluate(std::span<const double> coefficients) {
  std::vector<double> padded(z_.stride());
  std::ranges::copy(coefficients, padded.begin());
  shape_ = coefficients[1];
  multiply_rows(z_.block(), padded.data(), hazards_.data());
  exp_in_place(hazards_);
  return dot(coefficients, death_totals_) + death_totals_[0] * std::log(shape_) - death_totals_[1] -
         std::reduce(hazards_.begin(), hazards_.end());
}

Derivatives WeibullLikelihood::derivatives() const {
  Derivatives at{std::vector<double>(z_.cols()), cross_product(z_, hazards_)};
  for (std::size_t j = 0; j < z_.cols(); ++j) at.score[j] = death_totals_[j] - at.information(0, j);
  at.score[1] += death_totals_[0] / shape_;
  at.information(1, 1) += death_totals_[0] / (shape_ * shape_);
  return at;
}

Maximum WeibullLikelihood::maximise() {
  Objective objective{[this](std::span<const double> coefficients) { return evaluate(coefficients); },
                      [this] { return derivatives(); }, std::vector<double>(z_.cols()), std::vector<double>(z_.cols())};
  double days = 0;
  for (Row row = 0; row < z_.rows(); ++row) {
    days += std::exp(z_(row, 1));
    for (std::size_t j = 1; j < z_.cols(); ++j) objective.reach[j] = std::max(objective.reach[j], std::abs(z_(row, j)));
  }
  std::vector<double> exponential(z_.cols());
  exponential[0] = std::log(death_totals_[0] / days);
  exponential[1] = 1;
  return prognosa::maximise(objective, exponential);
}

}  // namespace prognosa
