#include "prognosa/stats/mixture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t starts = 6;
constexpr int most_iterations = 10'000;

// Gains in log-likelihood for each row.
constexpr double start_tolerance = 1e-5;
constexpr double final_tolerance = 1e-11;

/// 1, the columns, and their products. A normal log density is linear in these, and they are all that it is fitted
/// from, so both steps of EM are one pass of a kernel.
Matrix quadratic_terms(const Matrix& x) {
  Matrix terms(x.rows(), (x.cols() + 1) * (x.cols() + 2) / 2);
  for (std::size_t row = 0; row < x.rows(); ++row) {
    double* out = terms.row(row).data();
    *out++ = 1;
    out = std::ranges::copy(x.row(row).first(x.cols()), out).out;
    for (std::size_t i = 0; i < x.cols(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) *out++ = x(row, i) * x(row, j);
    }
  }
  return terms;
}

/// Those of the log of the part's share times its density.
std::vector<double> density_coefficients(const MixturePart& part, std::size_t stride) {
  const Cholesky factors(part.covariance);
  const std::vector<double> pulled = factors.solve(part.mean);
  const Matrix precision = factors.inverse();
  const double constant = static_cast<double>(pulled.size()) * std::log(2 * std::numbers::pi);
  std::vector<double> coefficients{std::log(part.share) -
                                   (constant + factors.log_determinant() + dot(pulled, part.mean)) / 2};
  coefficients.insert(coefficients.end(), pulled.begin(), pulled.end());
  for (std::size_t i = 0; i < pulled.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) coefficients.push_back(-precision(i, j) * (i == j ? 0.5 : 1));
  }
  coefficients.resize(stride);
  return coefficients;
}

/// Fills `memberships`, and gives the log-likelihood.
double expect(const std::vector<MixturePart>& parts, const Matrix& terms, Matrix& memberships) {
  const std::size_t rows = terms.rows();
  std::vector<double> greatest(rows, -infinity);
  std::vector<double> totals(rows);
  for (std::size_t k = 0; k < parts.size(); ++k) {
    const std::span<double> own = memberships.row(k).first(rows);
    multiply_rows(terms.block(), density_coefficients(parts[k], terms.stride()).data(), own.data());
    std::ranges::transform(own, greatest, greatest.begin(), [](double a, double b) { return a > b ? a : b; });
  }
  for (std::size_t k = 0; k < parts.size(); ++k) {
    const std::span<double> own = memberships.row(k).first(rows);
    std::ranges::transform(own, greatest, own.begin(), std::minus());
    exp_in_place(own);
    std::ranges::transform(own, totals, totals.begin(), std::plus());
  }
  for (std::size_t k = 0; k < parts.size(); ++k)
    std::ranges::transform(memberships.row(k).first(rows), totals, memberships.row(k).begin(), std::divides());
  log_in_place(totals);
  return std::reduce(totals.begin(), totals.end()) + std::reduce(greatest.begin(), greatest.end());
}

MixturePart weighted_moments(const Matrix& terms, std::size_t size, std::span<const double> weights) {
  std::vector<double> sums(terms.stride());
  add_weighted_rows(terms.block(), weights.data(), sums.data());
  MixturePart part{sums[0] / static_cast<double>(terms.rows()), std::vector<double>(size), Matrix(size, size)};
  for (std::size_t i = 0, next = 1 + size; i < size; ++i) {
    part.mean[i] = sums[1 + i] / sums[0];
    for (std::size_t j = 0; j <= i; ++j) part.covariance(i, j) = sums[next++] / sums[0] - part.mean[i] * part.mean[j];
  }
  mirror_lower_triangle(part.covariance);
  return part;
}

class Em {
 public:
  explicit Em(const Matrix& x) : size_(x.cols()), terms_(quadratic_terms(x)) {
    const Matrix overall = weighted_moments(terms_, size_, std::vector(x.rows(), 1.0)).covariance;
    for (std::size_t i = 0; i < size_; ++i) flatness_scale_.push_back(1e4 * overall(i, i));
  }

  /// Moves `memberships` on.
  std::optional<Mixture> run(Matrix& memberships, double tolerance) const {
    const auto rows = static_cast<double>(terms_.rows());
    Mixture mixture{std::vector<MixturePart>(memberships.rows()), -infinity};
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      for (std::size_t k = 0; k < mixture.parts.size(); ++k) {
        const MixturePart& part = mixture.parts[k] = weighted_moments(terms_, size_, memberships.row(k));
        // The likelihood has no bound where a part closes in on a few rows.
        const bool is_small = !(part.share * rows >= static_cast<double>(2 * size_ + 3));
        if (is_small || Cholesky(part.covariance, flatness_scale_).rank() < size_) return std::nullopt;
      }
      const double before = std::exchange(mixture.loglik, expect(mixture.parts, terms_, memberships));
      if (mixture.loglik - before < tolerance * rows) break;
    }
    return mixture;
  }

 private:
  std::size_t size_;
  Matrix terms_;
  std::vector<double> flatness_scale_;
};

/// Equal parts along the first column.
Matrix even_start(const Matrix& x, std::size_t parts) {
  const std::vector<Row> order = sorted_order(transposed(x).row(0).first(x.rows()));
  Matrix memberships(parts, x.rows());
  for (std::size_t i = 0; i < order.size(); ++i) memberships(i * parts / order.size(), order[i]) = 1;
  return memberships;
}

/// Each row with the nearest of some random rows.
Matrix random_start(const Matrix& x, std::size_t parts, Random random) {
  std::vector<std::size_t> centres(parts);
  for (std::size_t& centre : centres) centre = random.below(x.rows());
  Matrix memberships(parts, x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row) {
    const auto distance = [&](std::size_t centre) {
      return dot(x.row(centre), x.row(centre)) - 2 * dot(x.row(centre), x.row(row));
    };
    memberships(static_cast<std::size_t>(std::ranges::min_element(centres, {}, distance) - centres.begin()), row) = 1;
  }
  return memberships;
}

}  // namespace

std::optional<Mixture> Mixture::fit(const Matrix& x, std::size_t parts, std::uint64_t seed) {
  const Em em(x);
  std::vector<Matrix> memberships(starts * (parts - 1) / 2 + starts / 2);
  std::vector<double> deviances(memberships.size());
  parallel_for(memberships.size(), [&](std::size_t s) {
    memberships[s] = s == 0 ? even_start(x, parts) : random_start(x, parts, Random(seed, Stream::mixture, s));
    const std::optional<Mixture> rough = em.run(memberships[s], start_tolerance);
    deviances[s] = rough ? -rough->loglik : infinity;
  });
  for (const Row s : sorted_order(deviances)) {
    if (deviances[s] == infinity) break;
    if (auto mixture = em.run(memberships[s], final_tolerance)) return mixture;
  }
  return std::nullopt;
}

Matrix Mixture::memberships(const Matrix& x) const {
  Matrix chances(parts.size(), x.rows());
  expect(parts, quadratic_terms(x), chances);
  return chances;
}

std::vector<MixturePart> Mixture::parts_in(const Matrix& x) const {
  const Matrix chances = memberships(x);
  const Matrix terms = quadratic_terms(x);
  std::vector<MixturePart> found;
  for (std::size_t k = 0; k < parts.size(); ++k) found.push_back(weighted_moments(terms, x.cols(), chances.row(k)));
  return found;
}

double Mixture::bic(std::size_t rows) const {
  const std::size_t size = parts.front().mean.size();
  const std::size_t parameters = parts.size() * (size + 1) * (size + 2) / 2 - 1;
  return static_cast<double>(parameters) * std::log(static_cast<double>(rows)) - 2 * loglik;
}

}  // namespace prognosa
