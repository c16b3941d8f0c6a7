#pragma once

#include <string>

#include "prognosa/base/duration.h"
#include "prognosa/base/options.h"
#include "prognosa/features/points.h"

namespace prognosa {

enum class MissingValues : std::uint8_t { drop, indicator, impute };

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
    {"missing", "drop|indicator|impute", "drop", "Leave incomplete snapshots out, flag their gaps, or impute them."},
    value::choice<MissingValues>({"drop", "indicator", "impute"})};
inline const Option<std::int64_t> imputations{{"imputations", "M", "20", "With --missing impute, how many to pool."},
                                              value::whole_number(2, 1000)};
inline const Option<std::vector<double>> horizons{
    {"horizons", "TIMES", "", "The spans of the risks, such as 1m,3m,6m."}, parse_horizons};
inline const Option<double> window{{"window", "DURATION", "", "Censor each snapshot's follow-up at this time."},
                                   parse_positive_duration};

inline const Option<double> learning_rate{{"learning-rate", "R", "", "The size of each step. The default is 0.15."},
                                          value::number(1e-8, 1)};
inline const Option<std::int64_t> patience{
    {"patience", "N", "",
     "Stop after this many rounds with no gain on held-out patients: by default 30. 0 never stops early."},
    value::whole_number(0, 100'000)};

/// Those that most families take.
inline OptionList of_terms() { return {&terms, &at, &max_age, &window, &missing_values, &imputations}; }

}  // namespace option
}  // namespace prognosa
