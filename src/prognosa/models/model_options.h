#pragma once

#include <string>

#include "prognosa/base/duration.h"
#include "prognosa/base/options.h"
#include "prognosa/features/points.h"
#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

enum class MissingValues : std::uint8_t { drop };

/// The options that several families share.
namespace option {

inline const Option<std::string> terms{
    {"terms", "FORMULA", "", "The predictors, as the right side of an R formula: \"age + sex + log(bili)\"."},
    value::text};
inline const Option<Times> at{
    {"at", "TIMES", "", "The times of the snapshots: a list (0,3m), a range (0:12m:1m), or visits."}, Times::parse};
inline const Option<double> max_age{{"max-age", "DURATION", "", "A latest measurement older than this is missing."},
                                    parse_duration};
inline const Option<MissingValues> missing_values{
    {"missing", "drop", "drop", "What to do with an incomplete snapshot."}, value::choice<MissingValues>({"drop"})};
inline const Option<Ties> ties{{"ties", "efron|breslow", "efron", "The rule for deaths at one time."},
                               value::choice<Ties>({"efron", "breslow"})};

/// Those of every family.
inline OptionList of_terms() { return {&terms, &at, &max_age, &missing_values}; }

}  // namespace option
}  // namespace prognosa
