#pragma once

#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/notes.h"
#include "prognosa/features/terms.h"

namespace prognosa {

/// Each numeric input's range in the training snapshots, to tell new values that the model cannot vouch for.
///
/// A value is far out when it is beyond the range by over three times its width or, where the training values were
/// positive and spanned less than tenfold, under a third of the least. Its unit is then probably wrong.
class TrainingRanges {
 public:
  struct Range {
    double least = missing;
    double greatest = missing;
    double oldest = missing;          ///< In days, for a latest measurement.
    std::vector<std::string> levels;  ///< For text.

    bool far_below(double value, const Input& input) const;
    bool far_above(double value) const { return value > greatest + 3 * (greatest - least); }
    std::string text(const Input& input) const;
  };

  /// One for each input.
  explicit TrainingRanges(std::vector<Range> ranges = {}) : ranges_(std::move(ranges)) {}

  static TrainingRanges learn(const Terms& terms, const Frame& frame, const Cohort& cohort, const Points& points);
  static TrainingRanges from_json(const Json& json, const Terms& terms);
  Json to_json(const Terms& terms) const;

  const Range& of(std::size_t input) const { return ranges_[input]; }

  /// Takes in the ranges of more training snapshots.
  void widen(const TrainingRanges& others);

  /// No risk for a value that is far out. A caution for any other outside the range, or older than any in training.
  void note_outliers(const Terms& terms, const Frame& frame, const Cohort& cohort, const Points& points,
                     Notes& notes) const;

  /// No risk for text that training never had. A comparison such as `I(sex == "male")` would take it for false.
  void refuse_unseen_text(const Terms& terms, const Frame& frame, Notes& notes) const;

  /// Refuses a cohort whose median of an input is far out, and warns of any other value that is.
  void require_plausible(const Terms& terms, const Frame& frame, const Cohort& cohort, const Context& context) const;

 private:
  std::vector<Range> ranges_;
};

}  // namespace prognosa
