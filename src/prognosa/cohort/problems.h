#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/error.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// `patients.csv, row 12, column age`. A line of 0 and an empty column are left out.
std::string describe_place(std::string_view file, Row line, std::string_view column = {});

/// A fault that stops the reading of a table. It keeps its place so that `check` can list it.
class TableError : public InputError {
 public:
  TableError(const SourceTable& source, Row fault_line, std::string_view message)
      : InputError(fmt::format("{}: {}", describe_place(source.file, fault_line), message)),
        table(source.table.name),
        line(fault_line) {}

  std::string table;
  Row line;
};

/// The column of this name. Its absence is refused with `remedy`.
Column& require_column(SourceTable& source, std::string_view name, std::string_view remedy);

/// Refuses two columns of one name, in any case, and more columns than any real table has.
void require_usable_header(const SourceTable& source, std::span<const std::string> names, Row line);

enum class Severity : std::uint8_t { warning, error };

/// What is wrong with some tables. `check` lists it all; other tasks stop at the first error.
class Problems {
 public:
  /// One kind of fault, found in these rows. `describe` gives the fault and its remedy or consequence.
  void add(Severity severity, const SourceTable& source, std::string_view column, std::span<const Row> rows,
           const std::function<std::string(Row)>& describe);

  /// A fault of a whole table or column.
  void add(Severity severity, const SourceTable& source, std::string_view column, std::string_view message);
  void add(const TableError& error);

  std::size_t errors() const;

  /// Refuses with the first error, or else gives one warning for each kind of fault, with its count.
  void report(const Context& context) const;

  /// `problems`: severity, table, row, message.
  Table table() const;

 private:
  struct Instance {
    Row line;
    std::string message;
  };
  struct Fault {
    Severity severity;
    std::string table;
    std::size_t count;
    std::vector<Instance> first;
    std::string kind;
  };

  std::vector<Fault> faults_;
};

}  // namespace prognosa
