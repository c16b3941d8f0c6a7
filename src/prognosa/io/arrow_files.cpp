#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

#include "prognosa/base/text.h"
#include "prognosa/io/arrow_result.h"
#include "prognosa/io/arrow_tables.h"

namespace prognosa {

void read_parquet(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  constexpr std::int64_t rows_per_batch = 1 << 20;
  const auto file = or_refuse(arrow::io::ReadableFile::Open(path.string()), path);
  const auto reader = or_refuse(parquet::arrow::OpenFile(file, arrow::default_memory_pool()), path);
  reader->set_use_threads(false);  // Arrow's own pool would ignore --threads
  reader->set_batch_size(rows_per_batch);
  const auto facts = reader->parquet_reader()->metadata();
  std::vector<int> columns;
  for (int c = 0; c < facts->num_columns(); ++c) {
    if (hints.reads(trim(facts->schema()->GetColumnRoot(c)->name()))) columns.push_back(c);
  }
  if (batches.is_whole || facts->num_rows() <= rows_per_batch) {
    require_room_for(path.string(), static_cast<std::size_t>(facts->num_rows()),
                     2 * columns.size());  // Arrow's copy too
    batches.use(from_arrow(*or_refuse(reader->ReadTable(columns), path), path, name, hints));
    return;
  }
  Row rows_before = 0;
  for (int group = 0; group < facts->num_row_groups(); ++group) {
    const auto stream = or_refuse(reader->GetRecordBatchReader({group}, columns), path);
    while (const auto batch = or_refuse(stream->Next(), path)) {
      SourceTable part = from_arrow(*or_refuse(arrow::Table::FromRecordBatches({batch}), path), path, name, hints);
      for (Row& line : part.lines) line = ++rows_before;
      batches.use(std::move(part));
    }
  }
}

void read_arrow(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  auto options = arrow::ipc::IpcReadOptions::Defaults();
  options.use_threads = false;
  const auto file = or_refuse(arrow::io::ReadableFile::Open(path.string()), path);
  const auto reader = or_refuse(arrow::ipc::RecordBatchFileReader::Open(file, options), path);
  batches.use(from_arrow(*or_refuse(reader->ToTable(), path), path, name, hints));
}

}  // namespace prognosa
