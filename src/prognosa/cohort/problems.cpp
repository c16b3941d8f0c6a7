#include "prognosa/cohort/problems.h"

#include <algorithm>
#include <set>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

constexpr std::size_t most_listed = 1000;

}  // namespace

std::string describe_place(std::string_view file, Row line, std::string_view column) {
  std::string place(file);
  if (line > 0) place += fmt::format(", row {}", line);
  if (!column.empty()) place += fmt::format(", column {}", column);
  return place;
}

Column& require_column(SourceTable& source, std::string_view name, std::string_view remedy) {
  if (Column* column = source.table.find(name)) return *column;
  throw TableError(
      source, 0,
      fmt::format("there is no column '{}'.{} {}", name, suggest(name, source.table.column_names()), remedy));
}

void require_usable_header(const SourceTable& source, std::span<const std::string> names, Row line) {
  constexpr std::size_t most_columns = 50'000;
  if (names.size() > most_columns)
    throw TableError(source, line,
                     fmt::format("there are over {} columns. Give the records in the long form, a row for each.",
                                 with_thousands(most_columns)));
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!name.empty() && !seen.insert(fold_case(name)).second)
      throw TableError(source, line, fmt::format("two columns are named '{}'. Rename one.", name));
  }
}

void Problems::add(Severity severity, const SourceTable& source, std::string_view column, std::span<const Row> rows,
                   const std::function<std::string(Row)>& describe) {
  if (rows.empty()) return;
  // A table may come in several files or batches.
  const std::string kind = fmt::format("{}\n{}\n{}", source.table.name, column, describe(rows.front()));
  const auto known = std::ranges::find(faults_, kind, &Fault::kind);
  Fault& fault =
      known == faults_.end() ? faults_.emplace_back(Fault{severity, source.table.name, 0, {}, kind}) : *known;
  fault.count += rows.size();
  for (const Row row : rows.first(std::min(rows.size(), most_listed - fault.first.size()))) {
    const Row line = source.lines[row];
    fault.first.push_back({line, fmt::format("{}: {}", describe_place(source.file, line, column), describe(row))});
  }
}

void Problems::add(Severity severity, const SourceTable& source, std::string_view column, std::string_view message) {
  faults_.push_back(
      {severity, source.table.name, 1, {{0, fmt::format("{}: {}", describe_place(source.file, 0, column), message)}}});
}

void Problems::add(const TableError& error) {
  faults_.push_back({Severity::error, error.table, 1, {{error.line, error.what()}}});
}

std::size_t Problems::errors() const {
  std::size_t count = 0;
  for (const Fault& fault : faults_) count += fault.severity == Severity::error ? fault.count : 0;
  return count;
}

void Problems::report(const Context& context) const {
  const auto with_count = [](const Fault& fault) {
    const Instance& first = fault.first.front();
    const bool counted = first.line > 0 && (fault.count > 1 || fault.severity == Severity::warning);
    return counted ? fmt::format("{} ({} in all)", first.message, count_of(fault.count, "row")) : first.message;
  };
  const auto error = std::ranges::find(faults_, Severity::error, &Fault::severity);
  if (error != faults_.end()) throw InputError(with_count(*error));
  for (const Fault& fault : faults_) context.warn("{}", with_count(fault));
}

Table Problems::table() const {
  // The first few of every kind come first, so that no kind hides another.
  constexpr std::size_t few = 3;
  Table table("problems", {"severity", "table", "row", "message"});
  for (const bool is_start : {true, false}) {
    for (const Severity severity : {Severity::error, Severity::warning}) {
      for (const Fault& fault : faults_) {
        if (fault.severity != severity) continue;
        const Cells key{{"severity", severity == Severity::error ? "error" : "warning"}, {"table", fault.table}};
        const std::size_t split = std::min(few, fault.first.size());
        for (const Instance& instance :
             is_start ? std::span(fault.first).first(split) : std::span(fault.first).subspan(split))
          table.add_row(key, {{"row", instance.line > 0 ? instance.line : missing}, {"message", instance.message}});
        if (!is_start && fault.count > fault.first.size())
          table.add_row(key,
                        {{"message", count_of(fault.count - fault.first.size(), "more row") + " like those above."}});
      }
    }
  }
  return table;
}

}  // namespace prognosa
