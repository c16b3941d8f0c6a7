#pragma once

#include <cstdint>
#include <string>

#include "prognosa/base/duration.h"
#include "prognosa/base/options.h"
#include "prognosa/base/text.h"
#include "prognosa/features/expression.h"
#include "prognosa/models/model_options.h"

namespace prognosa {

enum class Alignment : std::uint8_t { death, last };
enum class Status : std::uint8_t { died, living, all };
enum class Transform : std::uint8_t { none, logit, log };
enum class Worse : std::uint8_t { high, low };

namespace option::trajectory {

inline const Option<std::string> measure{{"measure", "NAME", "", "Follow this measurement."}, value::text};
inline const Option<std::string> model{{"model", "FILE", "", "Follow this model's risk at each visit."}, value::text};
inline const Option<double> horizon{{"horizons", "DURATION", "", "The span of that risk, if the model has several."},
                                    parse_positive_duration};
inline const Option<double> window{{"window", "DURATION", "180d", "How far back to look, from a week to 10 years."},
                                   [](std::string_view text) {
                                     const double days = parse_duration(text);
                                     if (days < days_per_week || days > 10 * days_per_year)
                                       refuse("'{}' is not from 1w to 10y.", text);
                                     return days;
                                   }};
inline const Option<Transform> transform{
    {"transform", "none|logit|log", "none", "The scale on which the curves are analysed."},
    value::choice<Transform>({"none", "logit", "log"})};
inline const Option<Worse> worse{{"worse", "high|low", "high", "Which values mean more risk. For albumin, low."},
                                 value::choice<Worse>({"high", "low"})};
inline const Option<Alignment> align{
    {"align", "death|last", "death", "Count time back from death, or from the latest visit."},
    value::choice<Alignment>({"death", "last"})};

inline const Option<Status> status{
    {"status", "died|living|all", "", "With --align last, whom to take. The default is all."},
    value::choice<Status>({"died", "living", "all"})};
inline const Option<std::int64_t> min_visits{{"min-visits", "N", "2", "The fewest visits within the window."},
                                             value::whole_number(1, 10'000)};
inline const Option<std::int64_t> min_year_visits{{"min-year-visits", "N", "0", "The fewest visits in the last year."},
                                                  value::whole_number(0, 366)};
inline const Option<Expression> include{
    {"include", "CONDITION", "", "Take only those who meet this at the end: \"age >= 18 & count(clinic, 1y) >= 3\"."},
    parse_expression};

inline const Option<double> fve{
    {"fve", "SHARE", "0.95", "Keep components until they explain this share of the variance."}, value::fraction};
/// 0 is `auto`.
inline const Option<std::int64_t> clusters{
    {"clusters", "N|auto", "2", "How many clusters, or the best of 1 to 6 by BIC."},
    [](std::string_view text) { return same_name(trim(text), "auto") ? 0 : value::whole_number(1, 8)(text); }};
inline const Option<double> test_fraction{
    {"test-fraction", "F", "", "Fit without this share of the patients, and project them."}, value::fraction};
inline const Option<std::string> saved{{"using", "FILE", "", "Project the patients onto trajectories that -o saved."},
                                       value::text};

inline const Option<std::vector<Expression>> outcomes{
    {"outcomes", "NAMES", "", "Yes-or-no columns or events, such as hospice,inpatient_death,icu_30d,chemo_14d."},
    parse_expressions};
inline const Option<Expression> outcomes_known{
    {"outcomes-known", "CONDITION", "",
     "Whose events are complete. By default, those who have any. TRUE is everybody."},
    parse_expression};
inline const Option<std::string> adjust{
    {"adjust", "FORMULA", "", "The terms to adjust for, as they were at the start of the window."}, value::text};
inline const Option<std::vector<Expression>> impute{
    {"impute", "TERMS", "", "Impute these terms, and flag the gaps of the rest."}, parse_expressions};
inline const Option<std::int64_t> imputations{{"imputations", "M", "50", "How many imputations to pool."},
                                              option::imputations.parse};

inline const Option<double> threshold{
    {"threshold", "VALUE", "", "From here a visit counts as a warning. For a model's risk, 0.1."},
    value::number(-1e300, 1e300)};
inline const Option<bool> patient_curves{
    {"patient-curves", "", "false", "Give each patient's fitted curve and its 95% simultaneous band."}, value::flag};
inline const Option<std::int64_t> draw_patients{
    {"draw-patients", "N", "0",
     "Draw this many patients of each cluster in the report, which then holds their values."},
    value::whole_number(0, 1000)};

/// Those that say what a curve is, which a saved model fixes.
inline OptionList of_curves() { return {&measure, &horizon, &window, &transform, &worse}; }

}  // namespace option::trajectory
}  // namespace prognosa
