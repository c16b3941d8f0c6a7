#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/column.h"
#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/partitions.h"

// A fit to partitions sees its snapshots in cells: all those of one stratum, start, follow-up and fate. It asks for
// sums over the cells, and each partition adds up its own rows.
namespace prognosa {

/// What a partition keeps between questions.
struct PartitionRows {
  Matrix x;                ///< Centred, in order of cell.
  std::vector<Row> begin;  ///< Each cell's first row, and then the end.
  std::vector<Row> patient;
  std::vector<double> marks;  ///< Its decedents in a model's sketch: the place plus 1, with the sign.

  std::string to_bytes() const;
  static PartitionRows from_bytes(std::string_view bytes);
};

/// A cell in a question. `group` is its stratum, and `value` is as each question says.
struct Place {
  Row cell = 0;
  std::size_t group = 0;
  bool died = false;
  double value = 0;
};

/// With `r = exp(x effects)`. The effects have a row for each group, or one for all.
enum class Question : std::uint8_t {
  patients,      ///< How many have a row in the cells.
  sketch,        ///< The sum of the marks, in as many places as the first `value` says.
  risk_sums,     ///< By place, the sums of `r x` and then of `r`. Takes the effects.
  exposed_gram,  ///< By row of effects, the lower triangle of the sum of `value r x x'`. Takes the effects.
  cox_scores,    ///< The cross product of patients' score residuals. `value` is the hazard of an `Exposure`. Takes the
                 ///< effects, the exposures' other two parts, and an `Expansion`'s factors and columns.
  hazard_squares,  ///< By place, what `ClusterSteps` gains, where `value` is a death's share.
  logistic,        ///< The information, then the score, then the log-likelihood. `value` is each row's weight. Takes
                   ///< the coefficients.
  logistic_scores  ///< The cross product of patients' scores, from the same.
};

/// Every partition's answer, added up. It has `cols` columns.
Matrix ask(const Partitions& partitions, Question question, const std::vector<Place>& places, std::vector<Matrix> given,
           std::size_t cols);

/// One partition's answer, row after row.
std::vector<double> sum_rows(std::string_view rows, std::string_view question);

}  // namespace prognosa
