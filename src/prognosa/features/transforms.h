#pragma once

#include <functional>

#include "prognosa/features/input.h"

namespace prognosa {

/// Works out an expression for every row, as R would. `input` gives the column of a name or summary.
///
/// A row with no defined result, such as the log of a negative number or anything made from an infinite input, is
/// infinite, so that it cannot pass for a missing value. A factor that is made from one is missing there.
SharedColumn evaluate_expression(const Expression& e, std::size_t rows,
                                 const std::function<SharedColumn(const Expression&)>& input);

}  // namespace prognosa
