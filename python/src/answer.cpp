#include "arrow_stream.h"
#include "bindings.h"

namespace nb = nanobind;

namespace prognosa::python {
namespace {

using Strings = std::vector<std::string>;
using ColumnState = std::tuple<std::string, bool, std::vector<double>, std::vector<std::int32_t>, Strings, bool, bool>;
using TableState = std::pair<std::string, std::vector<ColumnState>>;
using AnswerState = std::tuple<std::string, std::vector<TableState>, Strings, std::string>;

/// What a pickle holds. A model's text is the Python object's to keep.
AnswerState state_of(const api::Answer& answer) {
  std::vector<TableState> tables;
  for (const Table& table : answer.tables) {
    std::vector<ColumnState> columns;
    for (const Column& c : table.columns)
      columns.emplace_back(c.name, c.is_text, c.numbers, c.codes, c.levels, c.is_flag, c.is_factor);
    tables.emplace_back(table.name, std::move(columns));
  }
  return {answer.task, std::move(tables), answer.remarks, answer.refusal};
}

void restore(api::Answer* place, const AnswerState& state) {
  const auto& [task, tables, remarks, refusal] = state;
  api::Answer answer{.task = task, .remarks = remarks, .refusal = refusal};
  for (const auto& [name, columns] : tables) {
    Table& table = answer.tables.emplace_back();
    table.name = name;
    for (const ColumnState& column : columns) table.columns.push_back(std::make_from_tuple<Column>(column));
  }
  std::construct_at(place, std::move(answer));
}

Strings table_names(const api::Answer& answer) {
  Strings names;
  for (const Table& table : answer.tables) names.push_back(table.name);
  return names;
}

}  // namespace

void bind_answer(nb::module_& module) {
  nb::class_<Table>(module, "Table")
      .def("__len__", &Table::rows)
      .def(
          "__arrow_c_stream__", [](const Table& table, nb::handle /*requested_schema*/) { return capsule_of(table); },
          nb::arg("requested_schema") = nb::none());

  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<api::Answer>(module, "Answer")
      .def(nb::init<>())
      .def_ro("task", &api::Answer::task)
      .def_ro("models", &api::Answer::models)
      .def_ro("remarks", &api::Answer::remarks)
      .def_ro("refusal", &api::Answer::refusal)
      .def_prop_ro("table_names", &table_names)
      .def("table", &api::Answer::at, nb::arg("name"), nb::rv_policy::reference_internal)
      .def("as_text", &api::as_text, nb::arg("most_rows") = 20, without_gil)
      .def("as_page", &api::as_page, without_gil)
      .def("__getstate__", &state_of)
      .def("__setstate__", &restore);
}

}  // namespace prognosa::python
