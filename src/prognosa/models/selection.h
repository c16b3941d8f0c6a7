#pragma once

#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/terms.h"

namespace prognosa {

/// Candidate training snapshots, from which some are then left out, each time with a warning.
class Selection {
 public:
  struct Gap {
    std::size_t variable;
    std::size_t count;
  };

  /// Follow-up is censored at `window`.
  Selection(const Cohort& cohort, Terms terms, Points candidates, double window);

  const Terms& terms() const { return terms_; }
  std::size_t missing_in(std::size_t variable) const;

  /// The variables that some snapshots lack. Refuses one that all of them lack.
  std::vector<Gap> gaps() const;
  std::string describe_gaps() const;

  /// Those with a weight of 0, or no time between their entry and exit.
  void drop_unobserved(const Context& context);
  void drop_incomplete(const Context& context);
  void drop_without_stratum(const Context& context);
  void drop_levels_without_deaths(const Context& context);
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
