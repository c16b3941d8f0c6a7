#pragma once

#include <string>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"

namespace prognosa::option {

inline const Option<Condition> where{{"where", "COLUMN=VALUE", "", "Keep only the patients who match."},
                                     Condition::parse};
inline const Option<std::string> id_column{{"id-column", "COLUMN", "patient_id", "The patient's id, in every table."},
                                           value::text};
inline const Option<std::string> time_column{
    {"time-column", "COLUMN", "time", "Days from the index date to death or last contact."}, value::text};
inline const Option<std::string> event_column{{"event-column", "COLUMN", "event", "Whether the patient died."},
                                              value::text};
inline const Option<std::string> entry_column{
    {"entry-column", "COLUMN", "", "Days from the index date until the patient came under observation."}, value::text};
inline const Option<std::string> weight_column{{"weight-column", "COLUMN", "", "Case weights, for fitting."},
                                               value::text};
inline const Option<std::string> outcome{
    {"outcome", "COLUMN", "", "Predict this yes-or-no patients column, and not death."}, value::text};
inline const Option<double> before_death{
    {"before-death", "DURATION", "",
     "Keep only the decedents' snapshots within this long of death. That gives scores, and no risks."},
    parse_positive_duration};
inline const Option<std::string> death_value{
    {"death-value", "VALUE", "", "The event column's code for a death. Every other code is then censored."},
    value::text};
inline const Option<char> decimal{
    {"decimal", "point|comma", "", "The decimal mark, where a file leaves it in doubt."},
    [](std::string_view given) { return value::choose(given, {"point", "comma"}) == 0 ? '.' : ','; }};

inline const Option<std::string> encoding{
    {"encoding", "NAME", "", "That of text which is not UTF-8, such as windows-1252 or utf-16."}, value::text};
inline const Option<DateOrder> date_order{
    {"date-order", "dmy|mdy", "", "Whether day or month comes first, where the dates leave it in doubt."},
    value::choice<DateOrder>({"dmy", "mdy"})};
inline const Option<std::vector<std::string>> missing_codes{
    {"missing-codes", "VALUES", "", "Further cells that mean no value, such as -99,9999-12-31."}, value::list};
inline const Option<double> deaths_complete_to{
    {"deaths-complete-to", "DATE", "",
     "Every death up to this date is known, so follow everybody to it and no further."},
    parse_date};
inline const Option<std::vector<std::string>> code_map{
    {"code-map", "FILES", "",
     "Group events by tables of code and group, or by charlson-icd9 or charlson-icd10. A model keeps its groups."},
    value::list};

inline const Option<std::string> mapping{
    {"mapping", "FILE.toml", "", "Read the cohort through this file's [mapping] section."}, value::text};
inline const Option<std::string> index_cohort{
    {"index-cohort", "ID", "", "In OMOP, the index date is the earliest start in this cohort."}, value::text};
inline const Option<std::vector<std::string>> index_event{
    {"index-event", "NAMES", "", "In OMOP or MEDS, the index date is the first record of these concepts or codes."},
    value::list};

/// Those of every task that reads a cohort.
inline OptionList of_cohort() {
  return {&where,   &id_column,    &time_column, &event_column,  &entry_column,       &death_value,
          &decimal, &encoding,     &date_order,  &missing_codes, &deaths_complete_to, &code_map,
          &mapping, &index_cohort, &index_event};
}

}  // namespace prognosa::option
