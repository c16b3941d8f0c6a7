#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "prognosa/base/json.h"
#include "prognosa/features/formula.h"
#include "prognosa/features/input.h"

namespace prognosa {

/// The inputs and variables of some snapshots. It may point into their cohort.
struct Frame {
  std::size_t rows = 0;
  std::vector<SharedColumn> inputs;

  /// One column each, or one a bin. A spline is still its one underlying value.
  std::vector<std::vector<SharedColumn>> variables;

  /// The rows in which no variable is missing.
  std::vector<Row> complete_rows() const;
};

struct TermOptions {
  std::string formula;
  double max_age = infinity;
  std::optional<std::string> strata;   ///< A patients column, which becomes the last variable.
  std::vector<std::string> set_aside;  ///< Columns that `.` leaves out.
};

/// A formula whose names have been looked up in a training cohort. It reads the same things from any other.
class Terms {
 public:
  Terms(Formula formula, std::optional<std::string> strata, double max_age,
        const std::function<Source(const Expression&)>& source_of);

  static Terms resolve(const TermOptions& options, const Cohort& cohort);
  static Terms from_json(const Json& json);
  Json to_json() const;

  const Formula& formula() const { return formula_; }
  const std::vector<Input>& inputs() const { return inputs_; }
  double max_age() const { return max_age_; }
  std::optional<std::size_t> strata_variable() const;

  /// The inputs that a variable is made from.
  const std::vector<std::size_t>& inputs_of(std::size_t variable) const { return inputs_of_[variable]; }

  /// Whether a variable has one value for a patient at every time.
  bool is_fixed(std::size_t variable) const;

  /// Another formula, with these terms' strata and greatest age.
  Terms with_formula(std::string formula, const Cohort& cohort) const;

  /// These terms, and `missing(x)` for each of the variables.
  Terms with_indicators(std::span<const std::size_t> variables, const Cohort& cohort) const;

  /// An input is missing where its measurement's latest record is over `freshness` days old.
  Frame read(const Cohort& cohort, const Points& points, double freshness = infinity) const;

  /// The frame of inputs that come from elsewhere than a cohort.
  Frame evaluate(std::vector<SharedColumn> inputs, std::size_t rows) const;

  /// Refuses an infinite or undefined value in a training frame, naming its place and patient.
  void require_finite(const Frame& frame, const Cohort& cohort, const Points& points) const;

  /// Makes every variable's effect constant. Gives whether any was `varying`.
  bool remove_varying();

 private:
  Formula formula_;
  std::optional<std::string> strata_;
  double max_age_;
  std::vector<Input> inputs_;
  std::map<std::string, IndexRange> inputs_by_label_;
  std::vector<std::vector<std::size_t>> inputs_of_;
};

}  // namespace prognosa
