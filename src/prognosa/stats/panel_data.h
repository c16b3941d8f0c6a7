#pragma once

#include <boost/container/static_vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/numeric/panel_kernels.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// Candidates, by their rising numbers.
using Panel = boost::container::static_vector<std::uint16_t, widest_panel>;

/// The rows that die by a horizon, and then those that live past it. Any after them were censored before it.
struct Classes {
  IndexRange deaths;
  IndexRange living;

  bool has_both() const { return deaths.size() > 0 && living.size() > 0; }
};

struct Standardisation {
  double mean = 0;
  double sd = 0;  ///< Of the population. 0 for a column that is constant or empty.

  static Standardisation of(const std::vector<double>& column, std::span<const Row> rows);
};

/// The standardised candidates at some visits. Deaths come first by rising time, and then the censored by falling time,
/// so that both classes of every horizon are ranges.
struct PanelVisits {
  PanelVisits(std::span<const std::vector<double>* const> candidates, std::span<const Standardisation> scales,
              const Outcomes& outcomes, std::vector<Row> rows, std::span<const double> horizons);

  /// A bit for each row that has all these candidates.
  std::vector<std::uint64_t> complete(std::span<const std::uint16_t> wanted) const;

  /// Each horizon's classes among the marked rows alone.
  std::vector<Classes> classes_among(std::span<const std::uint64_t> marks) const;

  std::vector<std::vector<double>> exact;  ///< By candidate, like the next two.
  std::vector<std::vector<float>> single;  ///< Padded to whole words of `present`.
  std::vector<std::vector<std::uint64_t>> present;
  std::vector<double> tail;      ///< The size of the values that make up most of a candidate's variance.
  std::vector<Classes> classes;  ///< By horizon.
};

/// Panels are fitted to one side and ranked on the other.
struct PanelData {
  PanelVisits fitting;
  PanelVisits selecting;

  std::size_t candidates() const { return fitting.exact.size(); }
  std::size_t horizons() const { return fitting.classes.size(); }
};

}  // namespace prognosa
