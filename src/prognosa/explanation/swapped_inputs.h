#pragma once

#include <map>

#include "prognosa/features/terms.h"
#include "prognosa/models/model.h"

namespace prognosa {

/// Asks any model what it would say of some snapshots if their inputs were changed. An input is what
/// a term reads, so `bili` changes `log(bili)` and `missing(bili)` together.
class SwappedInputs {
 public:
  /// In place of an input's own values: another snapshot's for each, or one number or level for all.
  struct Change {
    std::span<const Row> donors;
    std::optional<double> number;
    std::optional<std::string> level;
  };
  using Changes = std::map<std::size_t, Change>;  ///< By input.

  SwappedInputs(std::shared_ptr<const Model> of, const Cohort& patients, Points snapshots, double freshness = infinity);

  /// The risks, or scores, by snapshot and then horizon.
  std::vector<double> risks(const Changes& changes, std::span<const double> horizons) const;

  std::shared_ptr<const Model> model;
  const Cohort& cohort;
  Points points;
  std::vector<Column> inputs;  ///< Each under its label.

 private:
  struct Read {
    std::vector<SharedColumn> columns;
    std::vector<std::size_t> places;  ///< Of each, among `inputs`.
  };

  std::map<const Terms*, Read> read_;  ///< An ensemble has several sets of terms.
};

}  // namespace prognosa
