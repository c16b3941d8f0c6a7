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
};

/// Terms with all that was learned of them from training snapshots: levels, knots and centres.
class Encoding {
 public:
  /// `levels_without_deaths` is by variable, and may be empty. Missing values in `frame` are passed over.
  static Encoding learn(Terms terms, const Frame& frame,
                        const std::vector<std::vector<std::string>>& levels_without_deaths = {});
  static Encoding from_json(const Json& json);
  Json to_json() const;

  const Terms& terms() const { return terms_; }
  const Coding& coding(std::size_t variable) const { return codings_[variable]; }
  const std::vector<DesignColumn>& columns() const { return columns_; }

  Design apply(const Frame& frame) const;

  /// Learns the centres from a complete training design, and centres it.
  void centre(Design& training);

  /// Gives no risk to the rows with a missing or infinite value, or a level that has no estimate.
  void refuse_unusable(const Frame& frame, const Design& design, Notes& notes) const;

 private:
  Encoding(Terms terms, std::vector<Coding> codings);
  std::vector<DesignColumn> parts_of(const Term& term, std::size_t variable) const;

  Terms terms_;
  std::vector<Coding> codings_;
  std::vector<DesignColumn> columns_;
};

}  // namespace prognosa
