#include <algorithm>
#include <cmath>
#include <set>

#include "prognosa/cohort/cells.h"
#include "prognosa/io/layouts.h"
#include "prognosa/io/omop_records.h"
#include "prognosa/io/table_files.h"

// Who is in an OMOP cohort, from when, and until when. The rules are in docs/omop-and-meds.md.
namespace prognosa {
namespace {

using Person = People::Person;

/// A birth with no month is on 1 July, and one with no day on the 15th.
double birth_date(double year, double month, double day) {
  if (!(year >= 1 && year <= 9999)) return missing;
  const int whole_year = static_cast<int>(year);
  if (!(month >= 1 && month <= 12)) return *day_of(whole_year, 7, 1);
  return day_of(whole_year, static_cast<int>(month), day >= 1 && day <= 31 ? static_cast<int>(day) : 15)
      .value_or(missing);
}

class OmopReader {
 public:
  OmopReader(const CohortQuery& query, Problems& problems)
      : query_(query), problems_(problems), concepts_(query, problems) {}

  CohortTables read() {
    read_persons();
    SourceTable periods =
        table("observation_period", {"person_id", "observation_period_start_date", "observation_period_end_date"}, 3);
    const std::vector<double> starts = standard_dates(periods, "observation_period_start_date", query_, problems_);
    const std::vector<double> ends = standard_dates(periods, "observation_period_end_date", query_, problems_);
    if (!choose_index()) people_.index_at_earliest(periods, "person_id", starts);
    people_.for_each_row(periods, "person_id", [&](Person& person, Row row) {
      if (starts[row] <= person.index && person.index <= ends[row]) person.last = std::fmax(person.last, ends[row]);
    });
    require("under observation at the index date", [](const Person& person) { return !is_missing(person.last); });
    read_deaths();
    CohortTables tables = people_.tables(persons_, query_);
    add_omop_records(tables, people_, concepts_, query_, problems_);
    return tables;
  }

 private:
  SourceTable table(const std::string& name, std::vector<std::string> columns, std::size_t text_columns) const {
    const auto file = find_table(query_.place, name);
    if (!file) refuse("the OMOP folder {} has no table {}. Export it too.", query_.place, name);
    return read_whole_table(*file, name, standard_hints(query_, std::move(columns), text_columns));
  }

  void require(const std::string& rule, const std::function<bool(const Person&)>& holds) {
    people_.require(rule, holds, persons_, problems_);
  }

  void read_persons() {
    constexpr ConceptId female = 8532;
    constexpr ConceptId male = 8507;
    SourceTable source =
        table("person", {"person_id", "gender_concept_id", "year_of_birth", "month_of_birth", "day_of_birth"}, 1);
    const Column& ids = standard_column(source, "person_id");
    const std::vector<std::int32_t> person = people_.find_or_add(ids);
    const std::vector<ConceptId> genders = concepts_in(source, "gender_concept_id", problems_);
    const std::vector<double> years = optional_numbers(source, "year_of_birth", problems_);
    const std::vector<double> months = optional_numbers(source, "month_of_birth", problems_);
    const std::vector<double> days = optional_numbers(source, "day_of_birth", problems_);
    persons_ = {Table("patients"), source.file, std::vector<Row>(people_.all.size())};
    Column& sex = persons_.table.columns.emplace_back(
        text_column("sex", std::vector(people_.all.size(), no_level), {"female", "male"}));
    std::vector<const Column*> columns;
    for (const Column& column : source.table.columns) columns.push_back(&column);
    std::vector<Row> first_row(people_.all.size());
    const std::vector<Row> faulty = rows_where(person.size(), [&](Row row) {
      const std::int32_t own = person[row];
      if (own == no_level || persons_.lines[own] > 0)
        return own == no_level || compare_rows(columns, first_row[own], row) != 0;
      first_row[own] = row;
      persons_.lines[own] = source.lines[row];
      people_.all[own].birth = birth_date(years[row], months[row], days[row]);
      if (genders[row] == female || genders[row] == male) sex.codes[own] = genders[row] == male ? 1 : 0;
      return false;
    });
    problems_.add(Severity::error, source, ids.name, faulty, [&](Row row) {
      return fmt::format("the id '{}' is empty, or is also in an earlier row with other values. Keep one row a person.",
                         ids.text_at(row));
    });
  }

  /// False if no option says how.
  bool choose_index() {
    const auto cohort = query_.settings.given(option::index_cohort);
    const auto events = query_.settings.given(option::index_event);
    if (cohort && events) refuse("--index-cohort and --index-event each choose the index date. Give one.");
    if (!cohort && !events) return false;
    if (events) index_at_first_record(people_, *events, concepts_, query_, problems_);
    if (cohort) index_at_cohort_start(*cohort);
    require(cohort ? "in cohort " + *cohort : "with a record of " + join(*events, " or "),
            [](const Person& person) { return !is_missing(person.index); });
    return true;
  }

  void index_at_cohort_start(const std::string& cohort) {
    SourceTable source = table("cohort", {"subject_id", "cohort_start_date", "cohort_definition_id"}, 3);
    const Column& definitions = standard_column(source, "cohort_definition_id");
    const std::int32_t level = find_level(definitions.levels, cohort);
    if (level == no_level)
      refuse("--index-cohort: {} has no cohort {}.{}", source.file, cohort, suggest(cohort, definitions.levels));
    std::vector<double> starts = standard_dates(source, "cohort_start_date", query_, problems_);
    for (std::size_t row = 0; row < starts.size(); ++row)
      starts[row] = definitions.codes[row] == level ? starts[row] : missing;
    people_.index_at_earliest(source, "subject_id", starts);
  }

  void read_deaths() {
    if (!find_table(query_.place, "death")) {
      problems_.add(Severity::warning, {Table("death"), query_.place}, "",
                    "there is no table death, so everybody counts as alive.");
      return;
    }
    SourceTable source = table("death", {"person_id", "death_date"}, 2);
    const std::vector<double> dates = standard_dates(source, "death_date", query_, problems_);
    std::set<const Person*> dead;
    people_.for_each_row(source, "person_id", [&](Person& person, Row row) {
      person.death = std::fmax(person.death, dates[row]);
      dead.insert(&person);
    });
    require("with a date for any death",
            [&](const Person& person) { return !is_missing(person.death) || !dead.contains(&person); });
    require("alive at the index date", [](const Person& person) { return !(person.death < person.index); });
  }

  const CohortQuery& query_;
  Problems& problems_;
  Concepts concepts_;
  People people_;
  SourceTable persons_;  ///< A row for each of the people.
};

}  // namespace

CohortTables read_omop(const CohortQuery& query, Problems& problems) { return OmopReader(query, problems).read(); }

}  // namespace prognosa
