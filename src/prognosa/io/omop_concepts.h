#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <span>
#include <string>
#include <vector>

#include "prognosa/cohort/problems.h"
#include "prognosa/cohort/query.h"

namespace prognosa {

using ConceptId = std::int64_t;
using ConceptIds = boost::unordered_flat_set<ConceptId>;

/// A column's concepts, with 0 for none.
std::vector<ConceptId> concepts_in(const SourceTable& source, std::string_view column, Problems& problems);

/// What OMOP's concepts are called. A vocabulary has millions of rows, so it is searched and never held.
class Concepts {
 public:
  Concepts(const CohortQuery& query, Problems& problems);

  /// Those that may bear any of these names. A whole number is that concept and its descendants.
  ConceptIds named(std::span<const std::string> names) const;

  /// Gets the vocabulary's words for these, which the members below then use.
  void look_up(const ConceptIds& ids);

  /// By the mapping's sets, or else our own short names, the vocabulary, or the id. There may be several.
  std::vector<std::string> names_of(ConceptId id) const;
  std::string unit_of(ConceptId id) const;

  /// 0 to 5, if the concept is one of LOINC's answers for ECOG.
  double ecog_of(ConceptId answer) const;

 private:
  struct Words {
    std::string name;
    std::string code;
  };

  std::vector<ConceptIds> with_descendants(std::vector<ConceptIds> sets) const;
  void search(const std::function<void(ConceptId, std::string_view name, std::string_view code)>& use) const;

  const CohortQuery& query_;
  Problems& problems_;
  boost::unordered_flat_map<ConceptId, std::vector<std::string>> own_names_;
  boost::unordered_flat_map<ConceptId, Words> words_;
};

}  // namespace prognosa
