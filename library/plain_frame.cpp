#include <algorithm>

#include "data_frame.h"
#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"
#include "prognosa/io/column_builder.h"

namespace prognosa::api {
namespace {

Column read_column(const Column& given, const ReadHints& hints) {
  ColumnBuilder builder(std::string(trim(given.name)), hints);
  if (given.is_text && given.is_factor) {
    builder.declare_factor([&] {
      for (const std::string& level : given.levels) builder.add_text(level);
    });
  }
  builder.reserve(given.size());
  given.is_text ? builder.add_cells(given, all_rows(given.size())) : builder.add_numbers(given.numbers);
  return std::move(builder).finish();
}

class PlainFrame final : public DataFrame {
 public:
  explicit PlainFrame(Table table) : table_(std::move(table)) {}

  SourceTable read(const std::string& place, const std::string& name, const ReadHints& hints) const override {
    std::vector<Column> columns(table_.columns.size());
    parallel_for(columns.size(), [&](std::size_t c) {
      if (hints.reads(trim(table_.columns[c].name))) columns[c] = read_column(table_.columns[c], hints);
    });
    std::erase_if(columns, [](const Column& column) { return column.name.empty(); });
    return typed_table(place, name, std::move(columns));
  }

 private:
  Table table_;
};

}  // namespace

Frame frame_of(Table table) {
  for (const Column& column : table.columns) {
    if (column.size() != table.rows())
      refuse("the column {} has {} cells, and the first has {}. Give all as many.", column.name, column.size(),
             table.rows());
    const auto is_level = [&](std::int32_t code) { return code >= no_level && code < std::ssize(column.levels); };
    if (!std::ranges::all_of(column.codes, is_level)) refuse("the column {} has a code with no level.", column.name);
  }
  return std::make_shared<PlainFrame>(std::move(table));
}

}  // namespace prognosa::api
