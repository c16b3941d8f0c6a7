#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "prognosa/numeric/matrix.h"

namespace prognosa {

struct MixturePart {
  double share = 0;
  std::vector<double> mean;
  Matrix covariance;
};

/// A mixture of normal distributions with unconstrained covariances: mclust's VVV.
struct Mixture {
  std::vector<MixturePart> parts;
  double loglik = 0;

  /// The best of several starts, run to convergence by EM (Dempster, Laird and Rubin 1977). None if every start ends
  /// with a part that is too small or too flat to have a covariance.
  static std::optional<Mixture> fit(const Matrix& x, std::size_t parts, std::uint64_t seed);

  /// A row for each part: the chance that each row of `x` came from it.
  Matrix memberships(const Matrix& x) const;

  /// The parts' shares and moments in other rows, weighted by those chances.
  std::vector<MixturePart> parts_in(const Matrix& x) const;

  /// Lower is better, so it is minus that of mclust.
  double bic(std::size_t rows) const;
};

}  // namespace prognosa
