#include "prognosa/io/meds_codes.h"

#include <algorithm>

#include "prognosa/io/standard_cohort.h"
#include "prognosa/io/table_files.h"

namespace prognosa {
namespace {

/// The known lab whose LOINC code is among the words of a list.
const CodedLab* lab_in(std::string list) {
  std::ranges::replace_if(
      list, [](char c) { return std::string_view("[]\"', \n").find(c) != std::string_view::npos; }, ' ');
  for (const std::string_view word : split(list, ' ')) {
    for (const CodedLab& lab : coded_labs()) {
      if (word.starts_with("LOINC/") && std::ranges::count(lab.loinc, word.substr(word.rfind('/') + 1)) > 0)
        return &lab;
    }
  }
  return nullptr;
}

}  // namespace

MedsCodes::MedsCodes(const CohortQuery& query) {
  const Path metadata = Path(query.place) / "metadata";
  const auto file = query.needed.any() && is_directory(metadata) ? find_table(metadata, "codes") : std::nullopt;
  if (!file) return;
  SourceTable source = read_whole_table(*file, "codes", standard_hints(query, {"code", "parent_codes"}, 2));
  const Column& codes = standard_column(source, "code");
  const Column* parents = source.table.find("parent_codes");
  for (std::size_t row = 0; parents != nullptr && row < codes.size(); ++row) {
    if (const CodedLab* lab = lab_in(parents->text_at(row))) lab_by_parent_[codes.text_at(row)] = lab->name;
  }
}

NamedCode MedsCodes::name_of(const std::string& code) const {
  constexpr std::string_view lab_stem = "LAB//";
  if (const CodedLab* lab = code.starts_with("LOINC/") ? lab_in(code) : nullptr) return {lab->name};
  const std::size_t mark = code.starts_with(lab_stem) ? code.find("//", lab_stem.size()) : std::string::npos;
  if (mark == std::string::npos) return {code};
  const std::string item = code.substr(lab_stem.size(), mark - lab_stem.size());
  const std::string unit = code.substr(mark + 2);
  if (item.empty() || unit == "UNK" || is_missing_code(unit)) return {code};
  if (const auto lab = std::ranges::find(coded_labs(), item, &CodedLab::mimic_item); lab != coded_labs().end())
    return {lab->name, unit};
  const auto by_parent = lab_by_parent_.find(code);
  return {by_parent == lab_by_parent_.end() ? code : by_parent->second, unit};
}

}  // namespace prognosa
