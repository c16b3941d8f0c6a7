#pragma once

#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/terms.h"

namespace prognosa {

/// The factor's levels that have rows but no death, whose coefficients would be infinite.
std::vector<std::string> find_levels_without_deaths(const Column& factor, std::span<const std::uint8_t> died);

/// Candidate training snapshots, from which some are then left out, each time with a warning.
class Selection {
 public:
  /// Follow-up is censored at `window`.
  Selection(const Cohort& cohort, Terms terms, Points candidates, double window);

  const Terms& terms() const { return terms_; }
  std::size_t missing_in(std::size_t variable) const;

  /// The variables that some snapshots lack. Refuses one that all of them lack.
  std::vector<std::size_t> incomplete_variables() const;
  std::string describe_gaps(std::span<const std::size_t> variables) const;
  std::string describe_gaps() const { return describe_gaps(incomplete_variables()); }

  /// Refuses a factor with about a level for each patient, which would put their ids in a model or report.
  void require_no_identifier() const;

  /// Those with a weight of 0, or no time between their entry and exit.
  void drop_unobserved(const Context& context);
  void drop_incomplete(const Context& context);
  void drop_without_stratum(const Context& context);
  void drop_levels_without_deaths(const Context& context);

  /// Takes out the terms of `history()` that no snapshot has, such as an SD at the first visit.
  void drop_empty_history(const Context& context);

  /// Adds one for each set of these variables that are missing together, because they have the same inputs.
  void add_indicators(std::span<const std::size_t> variables);

  Points points;
  Frame frame;
  Outcomes outcomes;
  std::vector<std::vector<std::string>> levels_without_deaths;  ///< By variable.

 private:
  /// Gives how many were left out.
  std::size_t keep(std::span<const Row> rows);
  void read();

  const Cohort& cohort_;
  Terms terms_;
  double window_;
};

}  // namespace prognosa
