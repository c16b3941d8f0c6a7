#include <zip.h>

#include <array>

#include "prognosa/base/files.h"
#include "prognosa/base/text.h"
#include "prognosa/io/file_reader.h"
#include "target.h"

namespace {

/// Changed bytes would never pass the archive's checksums. So an input may be the parts' XML, a line each.
void write_archive(std::string_view lines, const std::string& path) {
  constexpr std::array names{"xl/sheet.xml", "xl/strings.xml", "xl/styles.xml", "xl/workbook.xml",
                             "xl/_rels/workbook.xml.rels"};
  const std::vector<std::string_view> parts = prognosa::split(lines, '\n');
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (std::size_t p = 0; p < std::min(parts.size(), names.size()); ++p) {
    const auto index = zip_file_add(
        archive, names.at(p), zip_source_buffer(archive, std::to_address(parts[p].begin()), parts[p].size(), 0), 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
  }
  zip_close(archive);
}

}  // namespace

void prognosa::fuzz(std::string_view input) {
  static const std::string path = scratch_file(".xlsx");
  if (input.starts_with("PK")) {
    write_files({{path, std::string(input)}});
  } else {
    write_archive(input, path);
  }
  const FileReader reader;
  const SourceTable source = reader.read_table(path, {{"id"}, {"id", "time"}});
  for (const Column& column : source.table.columns) require(column.size() == source.lines.size());
}
