#pragma once

#include <string>
#include <vector>

#include "prognosa/features/design.h"
#include "prognosa/features/notes.h"
#include "prognosa/features/terms.h"

namespace prognosa {

/// How a variable becomes columns.
struct Coding {
  bool is_factor = false;
  std::vector<std::string> levels;  ///< The reference first.

  /// Levels in which nobody died. They keep their columns, but have no estimate and give no risk.
  std::vector<std::string> levels_without_deaths;
  std::vector<double> knots;
  bool may_be_missing = false;
};

/// Terms with all that was learned of them from training snapshots: levels, knots and centres.
class Encoding {
 public:
  Encoding(Terms terms, std::vector<Coding> codings);

  /// `levels_without_deaths` is by variable, and may be empty. Missing values in `frame` are passed over.
  static Encoding learn(Terms terms, const Frame& frame,
                        const std::vector<std::vector<std::string>>& levels_without_deaths = {});
  static Encoding from_json(const Json& json);
  Json to_json() const;

  const Terms& terms() const { return terms_; }
  const Coding& coding(std::size_t variable) const { return codings_[variable]; }
  const std::vector<DesignColumn>& columns() const { return columns_; }

  std::vector<std::string> column_names() const;

  Design apply(const Frame& frame) const;

  /// Learns the centres from a training design, and centres it.
  void centre(Design& training);
  void set_centre(std::size_t column, double centre) { columns_[column].centre = centre; }

  /// From here on, these variables may be missing. Designs have them filled by `gaps` or, with none, left missing.
  void allow_missing(std::span<const std::size_t> variables, std::optional<GapFiller> gaps);

  /// Gives no risk to the rows with a missing value that cannot be filled, an infinite one, or a level that has no
  /// estimate.
  void refuse_unusable(const Frame& frame, const Design& design, Notes& notes) const;

 private:
  void note_gaps(const Frame& frame, Notes& notes) const;
  std::vector<DesignColumn> parts_of(const Term& term, std::size_t variable) const;

  Terms terms_;
  std::vector<Coding> codings_;
  std::vector<DesignColumn> columns_;
  std::shared_ptr<const GapFiller> gaps_;
  bool keeps_gaps_ = false;
};

}  // namespace prognosa
