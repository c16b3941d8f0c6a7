#include "prognosa/cohort/claims.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <map>

namespace prognosa {
namespace {

const std::vector<std::string> diagnosis_stems{"dx", "diag", "diagnosis", "dgns", "icd_dgns_cd", "i10_dx"};

bool is_numbered_diagnosis(std::string_view column) {
  const std::size_t digits = column.find_last_not_of("0123456789") + 1;
  const std::string_view stem = column.substr(0, digits);
  return digits < column.size() && fits_any(diagnosis_stems, stem.substr(0, stem.find_last_not_of("_. ") + 1));
}

/// Empty unless the cell has the shape of an ICD, CPT, HCPCS or NDC code, and is no filler.
std::string tidy_code(std::string_view cell) {
  std::string code;
  for (const char c : cell) {
    if (c != '.' && c != '-') code += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  const bool is_code = code.size() >= 3 && code.size() <= 11 && !cell.starts_with('-') &&
                       code.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos &&
                       code.find_first_of("0123456789") != std::string::npos;
  const bool is_filler = code.find_first_not_of('0') == std::string::npos || code == "99999";
  return is_code && !is_filler ? code : "";
}

/// The table's columns of codes, each with the codes of one shared list of `names`.
class CodeColumns {
 public:
  void add(const SourceTable& source, const Column& cells, const std::string& prefix, Problems& problems) {
    const Column text = as_factor(cells);
    const bool is_names = same_name(text.name, "name");
    std::vector<std::int32_t> by_level;
    for (const std::string& level : text.levels) {
      const std::string code = is_names ? level : tidy_code(level);
      by_level.push_back(code.empty() ? no_level : code_of(is_names ? code : prefix + code));
    }
    std::vector<std::int32_t>& codes = columns.emplace_back(text.codes);
    recode(codes, by_level);
    const auto is_invalid = [&](Row row) {
      return codes[row] == no_level && !text.missing_at(row) && !is_missing_code(text.levels[text.codes[row]]);
    };
    problems.add(Severity::warning, source, text.name, rows_where(codes.size(), is_invalid),
                 [&](Row row) { return fmt::format("'{}' is not a valid code, and is left out.", text.text_at(row)); });
  }

  std::vector<std::vector<std::int32_t>> columns;
  std::vector<std::string> names;

 private:
  std::int32_t code_of(const std::string& name) {
    const auto [place, is_new] = codes_.try_emplace(name, static_cast<std::int32_t>(names.size()));
    if (is_new) names.push_back(name);
    return place->second;
  }

  std::map<std::string, std::int32_t> codes_;
};

}  // namespace

std::vector<std::string> possible_code_columns(const TableMapping& mapping) {
  std::vector<std::string> patterns = mapping.codes;
  for (const std::string& stem : diagnosis_stems) patterns.push_back(stem + "*");
  return patterns;
}

void lengthen_claims(SourceTable& source, const TableMapping& mapping, Problems& problems) {
  const auto has_codes = [&](const Column& column) {
    return mapping.codes.empty() ? is_numbered_diagnosis(column.name) : fits_any(mapping.codes, column.name);
  };
  std::vector<Column>& columns = source.table.columns;
  if (std::ranges::none_of(columns, has_codes)) return;
  const auto gives_names = [&](const Column& column) { return has_codes(column) || same_name(column.name, "name"); };
  CodeColumns codes;
  for (const Column& column : columns) {
    if (gives_names(column)) codes.add(source, column, mapping.prefix, problems);
  }
  std::vector<Row> rows;
  Column names = text_column("name", {}, std::move(codes.names));
  Column claims = number_column("all codes", {});  // claims that share only some codes are no repeats
  std::vector<std::int32_t> own;
  std::size_t dropped = 0;
  for (Row row = 0; row < source.lines.size(); ++row) {
    own.clear();
    for (const std::vector<std::int32_t>& column : codes.columns) own.push_back(column[row]);
    dropped += std::erase(own, no_level);
    std::ranges::sort(own);
    own.erase(std::ranges::unique(own).begin(), own.end());
    names.codes.insert(names.codes.end(), own.begin(), own.end());
    rows.resize(names.size(), row);
    claims.numbers.resize(names.size(), static_cast<double>(boost::hash_value(own)));
  }
  if (dropped > 0) {
    problems.add(Severity::warning, source, "",
                 fmt::format("{} of the {} for codes are empty or invalid. The rest are read as events.",
                             with_thousands(dropped), count_of(source.lines.size() * codes.columns.size(), "cell")));
  }
  std::erase_if(columns, gives_names);
  source.table = take(source.table, rows);
  source.table.columns.push_back(std::move(names));
  source.table.columns.push_back(std::move(claims));
  source.lines = take(source.lines, rows);
}

}  // namespace prognosa
