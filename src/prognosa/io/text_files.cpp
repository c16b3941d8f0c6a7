#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>
#include <iconv.h>

#include <bit>

#include "prognosa/base/memory.h"
#include "prognosa/base/text.h"
#include "prognosa/io/arrow_result.h"
#include "prognosa/io/csv_reader.h"

namespace prognosa {
namespace {

std::string to_utf8(std::string_view bytes, const std::string& encoding, const Path& path) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(opened) == -1)
    refuse("--encoding: '{}' is not known. Usual ones are windows-1252 and utf-16.", encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(opened, &from, &unread, &to, &room);
  if (unread > 0)
    refuse("{} is not {} text at byte {}. Give another --encoding.", path.string(), encoding,
           bytes.size() - unread + 1);
  text.resize(text.size() - room);
  return text;
}

void parse_text(std::string_view bytes, const Path& path, const std::string& name, const ReadHints& hints,
                const Batches& batches) {
  const std::string converted = hints.encoding ? to_utf8(bytes, *hints.encoding, path) : "";
  parse_csv(hints.encoding ? converted : bytes, path.string(), name, hints, batches);
}

}  // namespace

void read_text(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  const auto file = or_refuse(arrow::io::MemoryMappedFile::Open(path.string(), arrow::io::FileMode::READ), path);
  const auto bytes = or_refuse(file->Read(static_cast<std::int64_t>(file_size(path))), path);
  parse_text(std::string_view(*bytes), path, name, hints, batches);
}

void read_gzip(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  const auto codec = or_refuse(arrow::util::Codec::Create(arrow::Compression::GZIP), path);
  const auto stream = or_refuse(arrow::io::CompressedInputStream::Make(
                                    codec.get(), or_refuse(arrow::io::ReadableFile::Open(path.string()), path)),
                                path);
  const std::uintmax_t most = most_unpacked_bytes(path);
  std::string bytes;
  while (true) {
    const auto more = or_refuse(stream->Read(std::int64_t{1} << 22U), path);
    if (more->size() == 0) break;
    bytes += std::string_view(*more);
    require_memory(2.0 * static_cast<double>(bytes.size()), "unpacking " + path.string(), "Unpack it first.");
    if (bytes.size() > most)
      refuse("{} unpacks to over {} bytes, far more than a table would. Unpack it first.", path.string(),
             with_thousands(most));
  }
  parse_text(bytes, path, name, hints, batches);
}

}  // namespace prognosa
