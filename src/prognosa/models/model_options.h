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

inline const Option<double> learning_rate{
    {"learning-rate", "R", "",
     "The size of each step. For trees 0.15, and for networks 0.01 down to 0.001 as they widen."},
    value::number(1e-8, 1)};
inline const Option<std::int64_t> patience{
    {"patience", "N", "",
     "Stop after this many rounds (30) or epochs (10) with no gain on held-out patients. 0 never stops early."},
    value::whole_number(0, 100'000)};

inline const Option<std::int64_t> tune{
    {"tune", "TRIALS", "", "Choose the options that are not given, by cross-validation inside the training patients."},
    value::whole_number(1, 500)};
inline const Option<std::vector<std::string>> ranges{
    {"ranges", "RANGES", "", "Where --tune looks, such as dropout=0:0.3,width=16:64."}, value::list};
inline const Option<std::string> tune_metric{
    {"tune-metric", "METRIC", "", "For networks c_antolini, or else ibs. For trees brier, or else auc."},
    [](std::string_view given) {
      const std::vector<std::string> names{"c_antolini", "ibs", "brier", "auc"};
      return names[value::choose(given, names)];
    }};
inline const Option<std::string> trials_folder{
    {"trials-folder", "DIR", "", "Where trials are kept, so that a search can resume. By default, beside the output."},
    value::text};

inline OptionList of_tuning() { return {&tune, &ranges, &tune_metric, &trials_folder}; }

/// Those that most families take.
inline OptionList of_terms() { return {&terms, &at, &max_age, &window, &missing_values, &imputations}; }

}  // namespace option
}  // namespace prognosa
