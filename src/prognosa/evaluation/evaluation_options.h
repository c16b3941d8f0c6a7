#pragma once

#include <string>
#include <vector>

#include "prognosa/base/options.h"
#include "prognosa/models/model_options.h"
#include "prognosa/stats/metric.h"

namespace prognosa {

std::vector<Metric> parse_metrics(std::string_view text);
std::vector<double> parse_thresholds(std::string_view text);

std::string parse_report_path(std::string_view path);

namespace option {

inline const Option<std::vector<Metric>> metrics{
    {"metrics", "NAMES", "all",
     "Some of auc, brier, ipa, scaled_brier, discrimination_slope, "
     "c_harrell, c_uno, oe_ratio, calibration_slope, ici, c_antolini, ibs."},
    parse_metrics};
inline const Option<std::int64_t> bootstrap{
    {"bootstrap", "B", "1000", "How many resamples of the patients make the intervals. 0 for none."},
    value::whole_number(0, 100'000)};
inline const Option<std::vector<double>> restricted_mean{
    {"restricted-mean", "TIMES", "", "Give the expected days alive within each of these spans."}, parse_horizons};
inline const Option<std::string> censoring{
    {"censoring", "FORMULA", "", "Take censoring weights from a Cox model on these terms, not from Kaplan-Meier."},
    value::text};
inline const Option<std::vector<double>> thresholds{
    {"thresholds", "RISKS", "", "Show what flagging at each of these risks would do, such as 0.1,0.3."},
    parse_thresholds};
inline const Option<bool> roc{{"roc", "", "false", "Give ROC curves, and what flagging at the Youden cutoff would do."},
                              value::flag};
inline const Option<std::string> by{
    {"by", "COLUMN", "", "Repeat everything within each level of this patients column."}, value::text};

inline const Option<std::string> report{{"report", "FILE.html", "", "Write a page of charts and tables."},
                                        parse_report_path};
inline const Option<std::int64_t> min_count{
    {"min-count", "N", "11", "The report hides counts from 1 to under this, and what would reveal them. 0 hides none."},
    value::whole_number(0, 1000)};

/// Those of every task that judges risks.
inline OptionList of_evaluation() { return {&horizons, &metrics, &bootstrap, &censoring, &thresholds, &roc, &by}; }

}  // namespace option
}  // namespace prognosa
