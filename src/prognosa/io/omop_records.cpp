#include "prognosa/io/omop_records.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/cohort/cells.h"
#include "prognosa/io/column_builder.h"
#include "prognosa/io/table_files.h"

namespace prognosa {
namespace {

struct Domain {
  std::string table;
  std::string stem;
  std::string date;
  bool has_values;

  std::string concept_column() const { return stem + "_concept_id"; }
  std::string source_column() const { return stem + "_source_value"; }
  std::string id_column() const { return table + "_id"; }
};

const std::array domains{Domain{"measurement", "measurement", "measurement_date", true},
                         Domain{"observation", "observation", "observation_date", true},
                         Domain{"condition_occurrence", "condition", "condition_start_date", false},
                         Domain{"drug_exposure", "drug", "drug_exposure_start_date", false},
                         Domain{"procedure_occurrence", "procedure", "procedure_date", false},
                         Domain{"visit_occurrence", "visit", "visit_start_date", false}};

const std::string unit_source = "unit_source_value";
constexpr ConceptId ecog_concept = 36305384;

ReadHints hints_of(const Domain& domain, const CohortQuery& query) {
  return standard_hints(
      query,
      {"person_id", domain.date, domain.source_column(), unit_source, domain.id_column(), domain.concept_column(),
       "value_as_number", "value_as_concept_id", "unit_concept_id", "operator_concept_id"},
      5);
}

/// The records of some names: by their concepts or, where unmapped, by their source values.
struct NameFilter {
  std::vector<std::string> names;
  ConceptIds ids;

  std::vector<bool> matches(const SourceTable& batch, const Domain& domain, std::span<const ConceptId> concepts) const {
    const Column* sources = batch.table.find(domain.source_column());
    std::vector<std::optional<bool>> by_source(sources == nullptr ? 0 : sources->levels.size());
    std::vector<bool> found(concepts.size());
    for (std::size_t row = 0; row < concepts.size(); ++row) {
      found[row] = ids.contains(concepts[row]);
      if (concepts[row] != 0 || sources == nullptr || sources->missing_at(row)) continue;
      std::optional<bool>& is_named = by_source[sources->codes[row]];
      if (!is_named) is_named = fits_any(names, sources->text_at(row));
      found[row] = *is_named;
    }
    return found;
  }
};

/// A row's id only tells it from a repeat, so a hash will do, and takes less room.
void hash_row_ids(SourceTable& batch, const Domain& domain) {
  Column* ids = batch.table.find(domain.id_column());
  if (ids == nullptr) return;
  std::vector<double> hashes;
  for (const std::string& id : ids->levels) hashes.push_back(static_cast<double>(std::hash<std::string>()(id)));
  *ids = number_column("row", map_levels(*ids, hashes));
}

/// One table's needed rows, first as they are and then under their names.
class DomainRecords {
 public:
  DomainRecords(const Domain& domain, const CohortQuery& query, Problems& problems)
      : domain_(domain), query_(query), problems_(problems) {}

  void read(const Path& file, const People& people, const NameFilter* filter) {
    rows_ = read_chosen_rows(
        file, domain_.has_values ? "measurements" : "events", hints_of(domain_, query_), [&](SourceTable& batch) {
          const std::vector<std::int32_t> person = people.find(standard_column(batch, "person_id"));
          const std::vector<ConceptId> concepts =
              concepts_in(batch, standard_column(batch, domain_.concept_column()).name, problems_);
          const std::vector<bool> is_needed =
              filter == nullptr ? std::vector(concepts.size(), true) : filter->matches(batch, domain_, concepts);
          const Column* values = domain_.has_values ? &standard_column(batch, "value_as_number") : nullptr;
          std::vector<Row> kept = rows_where(concepts.size(), [&](Row row) {
            if (values != nullptr && values->missing_at(row) && concepts[row] != ecog_concept) return false;
            seen_.insert(concepts[row]);
            return is_needed[row] && people.is_kept(person[row]);
          });
          hash_row_ids(batch, domain_);
          return kept;
        });
  }

  /// Adds the concepts that `named` will ask about.
  void list_concepts(ConceptIds& ids) const {
    ids.insert(seen_.begin(), seen_.end());
    for (const char* column : {"unit_concept_id", "value_as_concept_id"}) {
      for (const ConceptId id : concepts_in(rows_, column, problems_)) ids.insert(id);
    }
  }

  SourceTable named(const Concepts& concepts) && {
    const std::vector<ConceptId> ids = concepts_in(rows_, domain_.concept_column(), problems_);
    LevelDictionary names;
    boost::unordered_flat_map<ConceptId, std::vector<std::int32_t>> codes_of;
    for (const ConceptId id : seen_) {  // unneeded ones too, so that a misspelt term gets a suggestion
      for (const std::string& name : id == 0 ? std::vector<std::string>() : concepts.names_of(id))
        codes_of[id].push_back(names.code_of(name));
    }
    const Column* sources = rows_.table.find(domain_.source_column());
    std::vector<Row> rows;
    std::vector<std::int32_t> codes;
    for (Row row = 0; row < ids.size(); ++row) {
      if (ids[row] != 0) {
        std::ranges::copy(codes_of[ids[row]], std::back_inserter(codes));
      } else {
        codes.push_back(sources == nullptr || sources->missing_at(row) ? no_level
                                                                       : names.code_of(sources->text_at(row)));
      }
      rows.resize(codes.size(), row);
    }
    SourceTable records{Table(rows_.table.name), rows_.file, take(rows_.lines, rows)};
    const auto add = [&](std::string name, const Column& column) {
      records.table.columns.emplace_back(take(column, rows)).name = std::move(name);
    };
    add(query_.settings[option::id_column], standard_column(rows_, "person_id"));
    add("date", standard_column(rows_, domain_.date));
    if (const Column* row_ids = rows_.table.find("row")) add("row", *row_ids);
    if (domain_.has_values) {
      add("value", number_column("", values(ids, concepts)));
      add("unit", units(concepts));
    }
    records.table.columns.push_back(text_column("name", std::move(codes), std::move(names).release()));
    rows_ = {};
    return records;
  }

 private:
  std::vector<double> values(std::span<const ConceptId> ids, const Concepts& concepts) {
    constexpr std::array<ConceptId, 4> bounds{4171756, 4171754, 4172704, 4171755};
    constexpr double ecog_of_dead = 5;
    const Column& column = standard_column(rows_, "value_as_number");
    std::vector<double> values = read_lab_values(rows_, column, problems_);
    const std::vector<ConceptId> answers = concepts_in(rows_, "value_as_concept_id", problems_);
    std::vector<Row> dead;
    std::vector<Row> unknown;
    for (const Row row : rows_where(ids.size(), [&](Row i) { return ids[i] == ecog_concept; })) {
      if (is_missing(values[row])) values[row] = concepts.ecog_of(answers[row]);
      if (is_missing(values[row]) && answers[row] != 0) unknown.push_back(row);
      if (values[row] != ecog_of_dead) continue;
      values[row] = missing;
      dead.push_back(row);
    }
    problems_.add(Severity::warning, rows_, column.name, dead,
                  [](Row) { return "an ECOG of 5 means dead, and is left out."; });
    problems_.add(Severity::warning, rows_, "value_as_concept_id", unknown,
                  [](Row) { return "the table concept does not have this as an answer for ECOG, so it is left out."; });
    const std::vector<ConceptId> operators = concepts_in(rows_, "operator_concept_id", problems_);
    problems_.add(Severity::warning, rows_, column.name,
                  rows_where(ids.size(), [&](Row row) { return std::ranges::count(bounds, operators[row]) > 0; }),
                  [](Row) { return "a limit is read as its number."; });
    return values;
  }

  Column units(const Concepts& concepts) const {
    const Column* stated = rows_.table.find(unit_source);
    LevelDictionary units;
    boost::unordered_flat_map<ConceptId, std::int32_t> code_of;
    std::vector<std::int32_t> codes;
    for (const ConceptId id : concepts_in(rows_, "unit_concept_id", problems_)) {
      const std::size_t row = codes.size();
      if (id == 0) {
        codes.push_back(stated == nullptr || stated->missing_at(row) ? no_level : units.code_of(stated->text_at(row)));
        continue;
      }
      if (!code_of.contains(id)) code_of[id] = units.code_of(concepts.unit_of(id));
      codes.push_back(code_of[id]);
    }
    return text_column("", std::move(codes), std::move(units).release());
  }

  const Domain& domain_;
  const CohortQuery& query_;
  Problems& problems_;
  SourceTable rows_;
  ConceptIds seen_;
};

}  // namespace

void index_at_first_record(People& people, std::span<const std::string> names, const Concepts& concepts,
                           const CohortQuery& query, Problems& problems) {
  const std::vector<std::string> spellings = query.mapping.with_spellings(names);
  const NameFilter filter{spellings, concepts.named(spellings)};
  for (const Domain& domain : domains) {
    const auto file = find_table(query.place, domain.table);
    if (!file) continue;
    const ReadHints hints =
        standard_hints(query, {"person_id", domain.date, domain.source_column(), domain.concept_column()}, 3);
    SourceTable found = read_chosen_rows(*file, domain.table, hints, [&](SourceTable& batch) {
      const std::vector<bool> is_named = filter.matches(
          batch, domain, concepts_in(batch, standard_column(batch, domain.concept_column()).name, problems));
      return rows_where(is_named.size(), [&](Row row) { return is_named[row]; });
    });
    people.index_at_earliest(found, "person_id", standard_dates(found, domain.date, query, problems));
  }
}

void add_omop_records(CohortTables& tables, const People& people, Concepts& concepts, const CohortQuery& query,
                      Problems& problems) {
  const RecordsNeeded& needed = query.needed;
  if (!needed.any()) return;
  NameFilter filter{query.mapping.with_spellings(needed.names)};
  if (!needed.all_measurements || !needed.all_events) filter.ids = concepts.named(filter.names);
  std::vector<DomainRecords> read;
  ConceptIds used;
  for (const Domain& domain : domains) {
    const auto file = find_table(query.place, domain.table);
    if (!file) continue;
    const bool needs_all = domain.has_values ? needed.all_measurements : needed.all_events;
    read.emplace_back(domain, query, problems).read(*file, people, needs_all ? nullptr : &filter);
    read.back().list_concepts(used);
  }
  concepts.look_up(used);
  for (DomainRecords& records : read) {
    SourceTable table = std::move(records).named(concepts);
    (table.table.name == "events" ? tables.events : tables.measurements).push_back(std::move(table));
  }
}

}  // namespace prognosa
