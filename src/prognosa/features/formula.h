#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/features/vocabulary.h"

namespace prognosa {

/// One variable, or an interaction of several.
struct Term {
  std::vector<std::size_t> variables;
  bool varying = false;
  bool is_of_history = false;  ///< It was not typed, so it may be left out where it has no values.
};

/// The right side of an R formula, multiplied out. Terms are in R's order: main effects first.
struct Formula {
  std::vector<Expression> variables;
  std::vector<Term> terms;

  static Formula parse(std::string_view text, const Vocabulary& names);

  std::string label(const Term& term) const;
  std::string typed(const Term& term) const;

  /// The terms as they could be typed, with `.` spelt out.
  std::string text() const;

  /// Whether a factor in this term leaves out its reference level. By R's rule it does if the rest of the term is in
  /// the model.
  bool uses_contrasts(const Term& term, std::size_t variable) const;
};

}  // namespace prognosa
