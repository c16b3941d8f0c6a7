#include "prognosa/report/html_report.h"

#include <fmt/format.h>
#include <inja/inja.hpp>

#include <algorithm>

#include "prognosa/base/version.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/report/display.h"
#include "prognosa/report/small_counts.h"
#include "prognosa/report/web_files.h"

namespace prognosa {
namespace {

/// More would make the page slow to open. The charts still have every row.
constexpr std::size_t most_rows_shown = 600;

inja::json table_data(const Table& table, std::size_t min_count) {
  const DisplayTable shown = display(table, most_rows_shown, min_count);
  inja::json data{
      {"name", shown.name}, {"caption", shown.caption}, {"omitted", shown.omitted}, {"count", table.rows()}};
  data["rows"] = data["headings"] = inja::json::array();
  for (const DisplayColumn& column : shown.columns) {
    const char* kind = column.is_number ? "number" : "text";
    data["headings"].push_back({{"text", column.heading}, {"kind", kind}});
    for (std::size_t row = 0; row < shown.rows; ++row)
      data["rows"][row].push_back({{"text", column.cells[row]}, {"kind", kind}});
  }
  return data;
}

/// JSON has one null for every hidden cell, so the scripts get a table of those that are small counts.
std::deque<Table> with_marks(std::deque<Table> tables, std::size_t min_count) {
  Table marks("small_counts");
  for (const Table& table : tables) {
    for (const Column& column : table.columns) {
      for (const Row row : rows_where(column.numbers.size(), [&](Row i) { return column.numbers[i] == small_count; }))
        marks.add_row(
            {{"table", table.name}, {"row", row}, {"column", column.name}, {"text", fmt::format("<{}", min_count)}});
    }
  }
  tables.push_back(std::move(marks));
  return tables;
}

}  // namespace

std::string html_report(const Results& results, const ReportHeading& heading, std::size_t min_count) {
  std::deque<Table> tables;
  std::ranges::copy_if(results.tables, std::back_inserter(tables),
                       [](const Table& table) { return table.find("patient_id") == nullptr; });
  tables = tables_for_report(std::move(tables), min_count);
  inja::json data{{"title", heading.title},
                  {"version", version},
                  {"shows_patients", heading.shows_patients},
                  {"min_count", min_count},
                  {"paragraph", heading.paragraph}};
  data["tables"] = data["methods"] = data["checklist"] = inja::json::array();
  for (const auto& [name, text] : heading.methods) data["methods"].push_back({{"name", name}, {"text", text}});
  for (const auto& [item, topic, status, answer] : heading.checklist)
    data["checklist"].push_back({{"item", item}, {"topic", topic}, {"status", status}, {"answer", answer}});
  for (const Table& table : tables) data["tables"].push_back(table_data(table, min_count));

  inja::Environment environment;
  environment.set_html_autoescape(true);
  environment.set_trim_blocks(true);
  environment.set_lstrip_blocks(true);
  std::string page = environment.render(web::report_template(), data);

  // Styles and scripts go in after the escaping, at a mark that escaped text cannot hold.
  const auto insert_before = [&](std::string_view mark, const std::string& markup) {
    page.insert(page.find(mark), markup);
  };
  insert_before(
      "</body>",
      fmt::format("<script type=\"application/json\" id=\"results\">{}</script>\n<script type=\"module\">{}"
                  "</script>\n<script type=\"module\">{}</script>\n",
                  to_json_text(with_marks(std::move(tables), min_count)), web::vega_script(), web::report_script()));
  insert_before("</head>", fmt::format("<style>{}</style>\n", web::report_style()));
  return page;
}

}  // namespace prognosa
