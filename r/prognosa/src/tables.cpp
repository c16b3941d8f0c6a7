#include "tables.h"

#include <cpp11.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace prognosa::r {
namespace {

std::vector<std::int32_t> codes_from(SEXP values, int first) {
  const int* cells = cpp11::safe[TYPEOF(values) == LGLSXP ? LOGICAL_RO : INTEGER_RO](values);
  std::vector<std::int32_t> codes(Rf_xlength(values));
  std::transform(cells, cells + codes.size(), codes.begin(),
                 [&](int cell) { return cell == NA_INTEGER ? no_level : cell - first; });
  return codes;
}

Column column_from(std::string name, const cpp11::sexp& values) {
  Column column{.name = std::move(name), .is_text = TYPEOF(values) != REALSXP, .is_flag = TYPEOF(values) == LGLSXP};
  if (column.is_flag) {
    column.codes = codes_from(values, 0);
    column.levels = {"false", "true"};
  } else if (column.is_text) {
    column.codes = codes_from(values, 1);
    column.levels = cpp11::as_cpp<std::vector<std::string>>(values.attr("levels"));
    column.is_factor = Rf_isFactor(values) == TRUE;
  } else {
    const double* cells = cpp11::safe[REAL_RO](values);
    column.numbers.resize(Rf_xlength(values));
    std::transform(cells, cells + column.size(), column.numbers.begin(),
                   [](double cell) { return is_missing(cell) ? missing : cell; });
  }
  return column;
}

cpp11::sexp vector_from(const Column& column) {
  const auto size = static_cast<R_xlen_t>(column.size());
  const auto allocate = [&](SEXPTYPE type) { return cpp11::sexp(cpp11::safe[Rf_allocVector](type, size)); };
  if (!column.is_text) {
    cpp11::sexp numbers = allocate(REALSXP);
    std::ranges::transform(column.numbers, REAL(numbers),
                           [](double cell) { return is_missing(cell) ? NA_REAL : cell; });
    return numbers;
  }
  if (column.is_flag) {
    cpp11::sexp flags = allocate(LGLSXP);
    std::ranges::transform(column.codes, LOGICAL(flags), [&](std::int32_t code) {
      return code == no_level ? NA_LOGICAL : static_cast<int>(column.levels[code] == "true");
    });
    return flags;
  }
  const cpp11::sexp levels = cpp11::as_sexp(strings_from(column.levels));
  cpp11::sexp texts = allocate(STRSXP);
  for (R_xlen_t row = 0; row < size; ++row) {
    SET_STRING_ELT(texts, row, column.missing_at(row) ? NA_STRING : STRING_ELT(levels, column.codes[row]));
  }
  return texts;
}

cpp11::writable::list data_frame_from(const Table& table) {
  cpp11::writable::list frame(std::ssize(table.columns));
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    frame[std::ssize(names)] = vector_from(column);
    names.push_back(column.name);
  }
  frame.names() = strings_from(names);
  frame.attr("row.names") = {NA_INTEGER, -static_cast<int>(table.rows())};
  frame.attr("class") = "data.frame";
  return frame;
}

}  // namespace

Table table_from(std::string name, const cpp11::list& columns) {
  Table table;
  table.name = std::move(name);
  const cpp11::strings names = columns.names();
  for (R_xlen_t c = 0; c < columns.size(); ++c) table.columns.push_back(column_from(names[c], columns[c]));
  return table;
}

cpp11::writable::list data_frames_from(std::span<const Table> tables) {
  cpp11::writable::list frames(std::ssize(tables));
  std::vector<std::string> names;
  for (const Table& table : tables) {
    frames[std::ssize(names)] = data_frame_from(table);
    names.push_back(table.name);
  }
  frames.names() = strings_from(names);
  return frames;
}

cpp11::writable::strings strings_from(std::span<const std::string> texts) {
  cpp11::writable::strings strings(std::ssize(texts));
  SEXP cells = strings;
  // One guard for all: setting it up costs more than making a string.
  cpp11::unwind_protect([&] {
    for (R_xlen_t i = 0; i < std::ssize(texts); ++i) SET_STRING_ELT(cells, i, Rf_mkCharCE(texts[i].c_str(), CE_UTF8));
  });
  return strings;
}

}  // namespace prognosa::r
