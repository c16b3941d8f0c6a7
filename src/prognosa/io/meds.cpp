#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/io/column_builder.h"
#include "prognosa/io/layouts.h"
#include "prognosa/io/meds_codes.h"
#include "prognosa/io/standard_cohort.h"
#include "prognosa/io/table_files.h"

// The rules are in docs/omop-and-meds.md.
namespace prognosa {
namespace {

using Person = People::Person;

bool is_code(std::string_view code, std::string_view stem) {
  return code.starts_with(stem) && (code.size() == stem.size() || code.substr(stem.size()).starts_with("//"));
}

std::vector<Path> data_files(const Path& folder) {
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const Path& path = entry.path();
    const bool is_hidden = std::ranges::any_of(path.lexically_relative(folder),
                                               [](const Path& part) { return part.string().starts_with('.'); });
    if (entry.is_regular_file() && is_table_file(path) && !is_hidden && !same_name(path.extension().string(), ".txt"))
      files.push_back(path);
  }
  if (files.empty())
    refuse("{} holds no table, and there is no patients.csv beside it. Check the path.", folder.string());
  std::ranges::sort(files);
  return files;
}

/// The rows with no time, as covariates.
class StaticFacts {
 public:
  /// `GENDER//F` is the level F of GENDER.
  void add(std::int32_t person, const std::string& code, std::string value) {
    const std::size_t mark = value.empty() ? code.find("//") : std::string::npos;
    if (mark != std::string::npos) value = code.substr(mark + 2);
    facts_[code.substr(0, mark)].emplace_back(person, std::move(value));
  }

  /// A fact that has no value, or of which somebody has two, gives a column of 1 and 0 for each.
  std::vector<Column> columns(std::size_t people) && {
    std::vector<Column> columns;
    for (auto& [name, facts] : facts_) {
      std::ranges::sort(facts);
      facts.erase(std::ranges::unique(facts).begin(), facts.end());
      const bool are_flags = std::ranges::adjacent_find(facts, {}, &Fact::first) != facts.end() ||
                             std::ranges::count(facts, "", &Fact::second) > 0;
      LevelDictionary levels;
      std::vector<std::int32_t> codes(people, no_level);
      std::map<std::string, std::vector<double>> flags;
      for (const auto& [person, value] : facts) {
        if (are_flags) {
          flags.try_emplace(value.empty() ? name : fmt::format("{}//{}", name, value), people).first->second[person] =
              1;
        } else {
          codes[person] = levels.code_of(value);
        }
      }
      if (!are_flags) columns.push_back(text_column(name, std::move(codes), std::move(levels).release()));
      for (auto& [code, has] : flags) columns.push_back(number_column(code, std::move(has)));
    }
    return columns;
  }

 private:
  using Fact = std::pair<std::int32_t, std::string>;
  std::map<std::string, std::vector<Fact>> facts_;
};

class MedsReader {
 public:
  MedsReader(const CohortQuery& query, Problems& problems)
      : query_(query),
        problems_(problems),
        codes_(query),
        needed_(query.mapping.with_spellings(query.needed.names)),
        index_names_(query.mapping.with_spellings(
            query.settings.given(option::index_event).value_or(std::vector<std::string>()))) {}

  CohortTables read() {
    const Path folder = Path(query_.place) / "data";
    const ReadHints hints = standard_hints(query_, {"subject_id", "time", "code", "text_value", "numeric_value"}, 4);
    std::vector<SourceTable> shards;
    for (const Path& file : data_files(folder))
      shards.push_back(read_chosen_rows(file, "data", hints, [&](SourceTable& batch) { return sort_out(batch); }));
    SourceTable persons{Table("patients"), folder.string(), std::vector<Row>(people_.all.size())};
    persons.table.columns = std::move(statics_).columns(people_.all.size());
    add_splits(persons);
    people_.require(
        index_names_.empty() ? "with a dated record"
                             : "with a record of " + join(query_.settings[option::index_event], " or "),
        [](const Person& person) { return !is_missing(person.index); }, persons, problems_);
    people_.require(
        "alive at the index date", [](const Person& person) { return !(person.death < person.index); }, persons,
        problems_);
    CohortTables tables = people_.tables(std::move(persons), query_);
    for (SourceTable& shard : shards) {
      if (query_.needed.any()) add_records(std::exchange(shard, {}), tables);
    }
    return tables;
  }

 private:
  struct Meaning {
    bool is_birth;
    bool is_death;
    bool gives_index;
    bool is_needed;
  };

  Meaning meaning_of(const std::string& code) const {
    const std::string name = codes_.name_of(code).name;
    return {is_code(code, "MEDS_BIRTH"), is_code(code, "MEDS_DEATH"),
            index_names_.empty() || fits_any(index_names_, code) || fits_any(index_names_, name),
            fits_any(needed_, code) || fits_any(needed_, name)};
  }

  /// Notes each person's dates and static facts, and gives the records that are needed.
  std::vector<Row> sort_out(SourceTable& batch) {
    const std::vector<std::int32_t> person = people_.find_or_add(standard_column(batch, "subject_id"));
    const std::vector<double> days = standard_dates(batch, "time", query_, problems_);
    const std::vector<double> values = optional_numbers(batch, "numeric_value", problems_);
    const Column& codes = standard_column(batch, "code");
    const Column* texts = batch.table.find("text_value");
    std::vector<Meaning> meanings;
    for (const std::string& code : codes.levels) meanings.push_back(meaning_of(code));
    const auto is_blank = [&](Row row) { return person[row] == no_level || codes.missing_at(row); };
    problems_.add(Severity::warning, batch, "", rows_where(person.size(), is_blank),
                  [](Row) { return "a row with no subject or code is left out."; });
    std::vector<Row> undated_deaths;
    std::vector<Row> kept = rows_where(person.size(), [&](Row row) {
      if (is_blank(row)) return false;
      const Meaning& meaning = meanings[codes.codes[row]];
      Person& own = people_.all[person[row]];
      if (meaning.is_birth) own.birth = std::fmin(own.birth, days[row]);
      if (meaning.is_death) own.death = std::fmax(own.death, days[row]);
      if (meaning.is_death && is_missing(days[row])) undated_deaths.push_back(row);
      if (meaning.is_birth || meaning.is_death) return false;
      if (is_missing(days[row])) {
        const std::string text = texts == nullptr ? "" : texts->text_at(row);
        statics_.add(person[row], codes.text_at(row), is_missing(values[row]) ? text : fmt::to_string(values[row]));
        return false;
      }
      own.last = std::fmax(own.last, days[row]);
      if (meaning.gives_index) own.index = std::fmin(own.index, days[row]);
      return meaning.is_needed || (is_missing(values[row]) ? query_.needed.all_events : query_.needed.all_measurements);
    });
    problems_.add(Severity::error, batch, "time", undated_deaths,
                  [](Row) { return "a death needs its time. Add it, or take the subject out."; });
    std::erase_if(batch.table.columns, [](const Column& column) { return same_name(column.name, "text_value"); });
    return kept;
  }

  void add_splits(SourceTable& persons) {
    const Path metadata = Path(query_.place) / "metadata";
    const auto file = is_directory(metadata) ? find_table(metadata, "subject_splits") : std::nullopt;
    if (!file || persons.table.find("split") != nullptr) return;
    SourceTable source = read_whole_table(*file, "subject_splits", standard_hints(query_, {"subject_id", "split"}, 2));
    const Column& splits = standard_column(source, "split");
    Column& column = persons.table.columns.emplace_back(
        text_column("split", std::vector(people_.all.size(), no_level), splits.levels));
    people_.for_each_row(source, "subject_id", [&](const Person& person, Row row) {
      column.codes[&person - people_.all.data()] = splits.codes[row];
    });
  }

  void add_records(SourceTable shard, CohortTables& tables) const {
    const std::vector<std::int32_t> person = people_.find(standard_column(shard, "subject_id"));
    const std::vector<double> values = optional_numbers(shard, "numeric_value", problems_);
    for (const bool has_values : {true, false}) {
      const std::vector<Row> rows = rows_where(person.size(), [&](Row row) {
        return people_.is_kept(person[row]) && is_missing(values[row]) != has_values;
      });
      SourceTable records{Table(has_values ? "measurements" : "events"), shard.file, take(shard.lines, rows)};
      std::vector<Column>& columns = records.table.columns;
      columns.emplace_back(take(standard_column(shard, "subject_id"), rows)).name = query_.settings[option::id_column];
      columns.emplace_back(take(standard_column(shard, "time"), rows)).name = "date";
      columns.push_back(number_column("row", {rows.begin(), rows.end()}));  // each counts, however like another
      const Column& codes = standard_column(shard, "code");
      ColumnBuilder used("name", {{"name"}});
      used.add_cells(codes, rows);
      Column names = std::move(used).finish();
      if (has_values) {
        Column units = text_column("unit", names.codes, {});
        for (std::string& level : names.levels) {
          NamedCode named = codes_.name_of(level);
          level = std::move(named.name);
          units.levels.push_back(std::move(named.unit));
        }
        columns.push_back(std::move(units));
        columns.push_back(number_column("value", take(values, rows)));
      }
      columns.push_back(std::move(names));
      (has_values ? tables.measurements : tables.events).push_back(std::move(records));
    }
  }

  const CohortQuery& query_;
  Problems& problems_;
  MedsCodes codes_;
  std::vector<std::string> needed_;
  std::vector<std::string> index_names_;
  People people_;
  StaticFacts statics_;
};

}  // namespace

CohortTables read_meds(const CohortQuery& query, Problems& problems) { return MedsReader(query, problems).read(); }

}  // namespace prognosa
