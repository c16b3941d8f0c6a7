#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>

#include "data_frame.h"
#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"
#include "prognosa/io/arrow_tables.h"

namespace prognosa::api {
namespace {

class ArrowFrame final : public DataFrame {
 public:
  ArrowFrame(std::shared_ptr<arrow::Table> table, std::vector<std::string> factors)
      : table_(std::move(table)), factors_(std::move(factors)) {
    for (const auto& field : table_->fields()) {
      const bool is_dictionary = field->type()->id() == arrow::Type::DICTIONARY;
      if (is_dictionary && static_cast<const arrow::DictionaryType&>(*field->type()).ordered())
        factors_.push_back(field->name());
    }
  }

  SourceTable read(const std::string& place, const std::string& name, const ReadHints& hints) const override {
    return from_arrow(*table_, place, name, hints, factors_);
  }

 private:
  std::shared_ptr<arrow::Table> table_;
  std::vector<std::string> factors_;
};

void require_ok(const arrow::Status& status) {
  if (status.IsOutOfMemory()) throw std::bad_alloc();
  if (!status.ok()) refuse("a table cannot pass through Arrow: {}.", status.message());
}

template <class T>
T value_of(arrow::Result<T> result) {
  require_ok(result.status());
  return std::move(result).ValueUnsafe();
}

template <class Builder, class Value>
std::shared_ptr<arrow::Array> build(const Column& column, Builder builder, Value value_at) {
  require_ok(builder.Reserve(static_cast<std::int64_t>(column.size())));
  for (std::size_t row = 0; row < column.size(); ++row)
    column.missing_at(row) ? builder.UnsafeAppendNull() : builder.UnsafeAppend(value_at(row));
  return value_of(builder.Finish());
}

std::shared_ptr<arrow::Array> to_arrow(const Column& column) {
  if (!column.is_text)
    return build(column, arrow::DoubleBuilder(), [&](std::size_t row) { return column.numbers[row]; });
  const auto text_at = [&](std::size_t row) { return std::string_view(column.levels[column.codes[row]]); };
  if (column.is_flag)
    return build(column, arrow::BooleanBuilder(), [&](std::size_t row) { return text_at(row) == "true"; });
  std::size_t bytes = 0;
  for (std::size_t row = 0; row < column.size(); ++row) bytes += column.missing_at(row) ? 0 : text_at(row).size();
  arrow::LargeStringBuilder builder;
  require_ok(builder.ReserveData(static_cast<std::int64_t>(bytes)));
  return build(column, std::move(builder), text_at);
}

}  // namespace

Frame frame_of(ArrowArrayStream* stream, const std::vector<std::string>& factors) {
  return std::make_shared<ArrowFrame>(value_of(value_of(arrow::ImportRecordBatchReader(stream))->ToTable()), factors);
}

void export_table(const Table& table, ArrowArrayStream* stream) {
  arrow::ArrayVector arrays(table.columns.size());
  constexpr std::size_t worth_threads = 10'000;
  parallel_blocks(arrays.size(), table.rows() < worth_threads ? arrays.size() + 1 : 1, [&](IndexRange columns) {
    for (std::size_t c = columns.begin; c < columns.end; ++c) arrays[c] = to_arrow(table.columns[c]);
  });
  arrow::FieldVector fields;
  for (std::size_t c = 0; c < arrays.size(); ++c)
    fields.push_back(arrow::field(table.columns[c].name, arrays[c]->type()));
  const auto batch = arrow::RecordBatch::Make(arrow::schema(fields), static_cast<std::int64_t>(table.rows()), arrays);
  require_ok(arrow::ExportRecordBatchReader(value_of(arrow::RecordBatchReader::Make({batch})), stream));
}

}  // namespace prognosa::api
