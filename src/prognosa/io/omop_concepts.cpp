#include "prognosa/io/omop_concepts.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "prognosa/io/standard_cohort.h"
#include "prognosa/io/table_files.h"

namespace prognosa {
namespace {

const std::map<ConceptId, std::vector<std::string>> visit_names{
    {9201, {"inpatient"}}, {9202, {"outpatient"}}, {9203, {"emergency"}}, {262, {"emergency", "inpatient"}}};

const std::map<ConceptId, std::string> unit_names{
    {8713, "g/dL"},     {8636, "g/L"}, {8840, "mg/dL"},   {8749, "umol/L"}, {8753, "mmol/L"}, {8751, "mg/L"},
    {8645, "U/L"},      {8923, "U/L"}, {32995, "ukat/L"}, {8554, "%"},      {9444, "10*9/L"}, {8848, "10*3/uL"},
    {8961, "10*3/mm3"}, {8647, "/uL"}, {8784, "/uL"},     {9557, "mEq/L"}};

constexpr std::string_view unnamed = "concept_";

ConceptId as_concept(double number) { return number > 0 && number < 9e15 ? static_cast<ConceptId>(number) : 0; }

}  // namespace

std::vector<ConceptId> concepts_in(const SourceTable& source, std::string_view column, Problems& problems) {
  std::vector<ConceptId> ids(source.lines.size());
  std::ranges::transform(optional_numbers(source, column, problems), ids.begin(), as_concept);
  return ids;
}

Concepts::Concepts(const CohortQuery& query, Problems& problems) : query_(query), problems_(problems) {
  std::vector<ConceptIds> sets;
  for (const auto& [name, ids] : query.mapping.concepts) sets.emplace_back(ids.begin(), ids.end());
  sets = with_descendants(std::move(sets));
  for (std::size_t s = 0; s < sets.size(); ++s) {
    for (const ConceptId id : sets[s]) own_names_[id].push_back(query.mapping.concepts[s].first);
  }
  own_names_.insert(visit_names.begin(), visit_names.end());
  for (const CodedLab& lab : coded_labs()) {
    for (const ConceptId id : lab.concepts) own_names_.try_emplace(id, std::vector{lab.name});
  }
}

std::vector<ConceptIds> Concepts::with_descendants(std::vector<ConceptIds> sets) const {
  if (std::ranges::all_of(sets, &ConceptIds::empty)) return sets;
  const auto file = find_table(query_.place, "concept_ancestor");
  if (!file) {
    problems_.add(
        Severity::warning, {Table("concept_ancestor"), query_.place}, "",
        "there is no table concept_ancestor, so concepts do not take in their subtypes. Add it, or list them all.");
    return sets;
  }
  boost::unordered_flat_map<ConceptId, std::vector<std::size_t>> sets_of;
  for (std::size_t s = 0; s < sets.size(); ++s) {
    for (const ConceptId id : sets[s]) sets_of[id].push_back(s);
  }
  const std::vector<std::string> columns{"ancestor_concept_id", "descendant_concept_id"};
  read_chosen_rows(*file, "concept_ancestor", standard_hints(query_, columns, 0), [&](SourceTable& batch) {
    const std::vector<ConceptId> ancestors = concepts_in(batch, standard_column(batch, columns[0]).name, problems_);
    const std::vector<ConceptId> descendants = concepts_in(batch, standard_column(batch, columns[1]).name, problems_);
    for (std::size_t row = 0; row < ancestors.size(); ++row) {
      const auto found = sets_of.find(ancestors[row]);
      if (found == sets_of.end()) continue;
      for (const std::size_t s : found->second) sets[s].insert(descendants[row]);
    }
    return std::vector<Row>();
  });
  return sets;
}

void Concepts::search(const std::function<void(ConceptId, std::string_view, std::string_view)>& use) const {
  const auto file = find_table(query_.place, "concept");
  if (!file) return;
  const auto cell = [](const Column* column, std::size_t row) {
    return column == nullptr || column->missing_at(row) ? std::string_view() : column->levels[column->codes[row]];
  };
  read_chosen_rows(*file, "concept", standard_hints(query_, {"concept_name", "concept_code", "concept_id"}, 2),
                   [&](SourceTable& batch) {
                     const std::vector<ConceptId> ids =
                         concepts_in(batch, standard_column(batch, "concept_id").name, problems_);
                     const Column* names = batch.table.find("concept_name");
                     const Column* codes = batch.table.find("concept_code");
                     for (std::size_t row = 0; row < ids.size(); ++row)
                       use(ids[row], cell(names, row), cell(codes, row));
                     return std::vector<Row>();
                   });
}

ConceptIds Concepts::named(std::span<const std::string> names) const {
  ConceptIds roots;
  ConceptIds ids;
  for (const std::string& name : names) {
    if (const ConceptId id = as_concept(parse_number(name).value_or(0))) roots.insert(id);
    if (fold_case(name).starts_with(unnamed))
      ids.insert(as_concept(parse_number(name.substr(unnamed.size())).value_or(0)));
  }
  ids.merge(with_descendants({roots}).front());
  std::set<std::string> exact;
  std::vector<std::string> patterns;
  for (const std::string& name : names)
    name.ends_with('*') ? patterns.push_back(name) : void(exact.insert(fold_case(name)));
  const auto is_named = [&](std::string_view name) {
    return exact.contains(fold_case(name)) || fits_any(patterns, name);
  };
  for (const auto& [id, own] : own_names_) {
    if (std::ranges::any_of(own, is_named)) ids.insert(id);
  }
  search([&](ConceptId id, std::string_view name, std::string_view /*code*/) {
    if (is_named(name)) ids.insert(id);
  });
  ids.erase(0);
  return ids;
}

void Concepts::look_up(const ConceptIds& ids) {
  search([&](ConceptId id, std::string_view name, std::string_view code) {
    if (id != 0 && ids.contains(id)) words_[id] = {std::string(name), std::string(code)};
  });
}

std::vector<std::string> Concepts::names_of(ConceptId id) const {
  if (const auto own = own_names_.find(id); own != own_names_.end()) return own->second;
  const auto words = words_.find(id);
  return {words == words_.end() || words->second.name.empty() ? fmt::format("{}{}", unnamed, id) : words->second.name};
}

std::string Concepts::unit_of(ConceptId id) const {
  if (const auto known = unit_names.find(id); known != unit_names.end()) return known->second;
  const auto words = words_.find(id);
  return words == words_.end() || words->second.code.empty() ? fmt::format("{}{}", unnamed, id) : words->second.code;
}

double Concepts::ecog_of(ConceptId answer) const {
  constexpr std::array<std::string_view, 6> codes{"LA9622-7", "LA9623-5", "LA9624-3",
                                                  "LA9625-0", "LA9626-8", "LA9627-6"};
  const auto words = words_.find(answer);
  const auto* found = words == words_.end() ? codes.end() : std::ranges::find(codes, words->second.code);
  return found == codes.end() ? missing : static_cast<double>(found - codes.begin());
}

}  // namespace prognosa
