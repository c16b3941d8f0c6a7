#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <string>
#include <vector>

#include "prognosa/cohort/problems.h"
#include "prognosa/cohort/query.h"

// What OMOP and MEDS share: people whose dates are gathered from several places, and labs under codes.
namespace prognosa {

struct CodedLab {
  std::string name;
  std::vector<std::int64_t> concepts;  ///< OMOP's.
  std::vector<std::string> loinc;
  std::string mimic_item;
};

const std::vector<CodedLab>& coded_labs();

/// Reads just these columns, and keeps the first `text_columns` of them as text.
ReadHints standard_hints(const CohortQuery& query, std::vector<std::string> columns, std::size_t text_columns);

/// The column of this name, which the standard requires.
Column& standard_column(SourceTable& source, std::string_view name);
std::vector<double> standard_dates(SourceTable& source, std::string_view name, const CohortQuery& query,
                                   Problems& problems);

/// The numbers of a column. All are missing if there is none.
std::vector<double> optional_numbers(const SourceTable& source, std::string_view name, Problems& problems);

/// The people of a source, in order of first appearance.
class People {
 public:
  /// In days since 1970.
  struct Person {
    std::string id;
    double birth = missing;
    double index = missing;
    double death = missing;
    double last = missing;
    bool is_left_out = false;
  };

  /// Each row's person, or `no_level`.
  std::vector<std::int32_t> find(const Column& ids) const;
  std::vector<std::int32_t> find_or_add(const Column& ids);

  /// Calls `use(person, row)` for each row of a known person.
  void for_each_row(SourceTable& source, std::string_view id_column, const std::function<void(Person&, Row)>& use);
  void index_at_earliest(SourceTable& source, std::string_view id_column, std::span<const double> dates);

  bool is_kept(std::int32_t person) const { return person == no_level || !all[person].is_left_out; }

  /// Leaves out those who do not meet the rule, with a warning and a step in the flow.
  void require(const std::string& rule, const std::function<bool(const Person&)>& holds, const SourceTable& source,
               Problems& problems);

  /// Tables with the flow, and the patients who are left: their id, dates and age, then the columns of `covariates`,
  /// which has a row for each person.
  CohortTables tables(SourceTable covariates, const CohortQuery& query) const;

  std::vector<Person> all;

 private:
  boost::unordered_flat_map<std::string, std::int32_t> places_;
  std::vector<std::pair<std::string, std::size_t>> remaining_;
};

}  // namespace prognosa
