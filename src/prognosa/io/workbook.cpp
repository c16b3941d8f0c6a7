#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/base/dates.h"
#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/io/column_builder.h"
#include "prognosa/io/csv_reader.h"
#include "prognosa/io/format_readers.h"

// Office Open XML workbooks (ECMA-376). A sheet is turned into CSV, so that titles and empty rows are dealt with once.
namespace prognosa {
namespace {

// Excel's own limits, and one on their product.
constexpr std::size_t most_rows = 1'048'576;
constexpr std::size_t most_columns = 16'384;
constexpr std::size_t most_cells = 200'000'000;

/// Without any namespace.
bool is_named(const char* full, std::string_view name) {
  return std::string_view(full).substr(std::string_view(full).find(':') + 1) == name;
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  std::ranges::copy_if(parent.children(), std::back_inserter(found),
                       [&](pugi::xml_node node) { return is_named(node.name(), name); });
  return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return is_named(node.name(), name); });
}

/// Of a string that may be in several runs.
std::string text_of(pugi::xml_node string) {
  std::string text = child(string, "t").child_value();
  for (const pugi::xml_node run : children(string, "r")) text += child(run, "t").child_value();
  return text;
}

/// Whether a number format shows a year or a day, outside its quotes and brackets.
bool shows_date(std::string_view format) {
  for (std::size_t i = 0; i < format.size(); ++i) {
    const char c = format[i];
    if (c == 'y' || c == 'Y' || c == 'd' || c == 'D') return true;
    if (c == '"' || c == '[') i = std::min(format.size(), format.find(c == '[' ? ']' : c, i + 1));
    if (c == '\\' || c == '_' || c == '*') ++i;
  }
  return false;
}

/// From a reference such as `AB12`, counting from 1.
std::size_t column_in(std::string_view reference) {
  std::size_t column = 0;
  for (const char c : reference.substr(0, 4))
    column = c >= 'A' && c <= 'Z' ? 26 * column + static_cast<std::size_t>(c - 'A' + 1) : column;
  return column;
}

class Workbook {
 public:
  explicit Workbook(const Path& path)
      : path_(path), archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
    if (!archive_) refuse_damaged();
    std::map<std::string, std::string> parts;
    const pugi::xml_document relations = part("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : relations.document_element()) {
      const std::string target = relation.attribute("Target").value();
      const std::string& name = parts[relation.attribute("Id").value()] =
          target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string_view type = relation.attribute("Type").value();
      if (type.ends_with("/sharedStrings")) read_strings(part(name));
      if (type.ends_with("/styles")) read_styles(part(name));
    }
    const pugi::xml_document book = part("xl/workbook.xml");
    first_day_ = parse_date(
        child(book.document_element(), "workbookPr").attribute("date1904").as_bool() ? "1904-01-01" : "1899-12-30");
    for (const pugi::xml_node sheet : children(child(book.document_element(), "sheets"), "sheet")) {
      const pugi::xml_attribute id =
          sheet.find_attribute([](pugi::xml_attribute attribute) { return is_named(attribute.name(), "id"); });
      sheets.emplace_back(trim(sheet.attribute("name").value()), parts[id.value()]);
    }
  }

  /// A line for each row, so that messages give the sheet's own numbers.
  std::string as_csv(const std::string& sheet_part) const {
    const pugi::xml_document sheet = part(sheet_part);
    std::vector<std::pair<std::string, std::size_t>> lines;  // with their counts of cells
    std::size_t width = 0;
    for (const pugi::xml_node row : children(child(sheet.document_element(), "sheetData"), "row")) {
      const std::size_t number = row.attribute("r").as_ullong(lines.size() + 1);
      if (number <= lines.size() || number > most_rows) refuse_damaged();
      lines.resize(number, {"", 1});
      width = std::max(width, add_cells(row, lines.back().first, lines.back().second));
      if (width * lines.size() > most_cells)
        refuse("{} has a sheet of over {} cells. Save it as CSV.", path_.string(), with_thousands(most_cells));
    }
    std::string text;
    for (const auto& [line, cells] : width == 0 ? decltype(lines)() : lines)
      text.append(line).append(width - cells, ',').push_back('\n');
    return text;
  }

  std::vector<std::pair<std::string, std::string>> sheets;  ///< Each one's name and part.

 private:
  [[noreturn]] void refuse_damaged() const {
    refuse("{} is not a whole .xlsx workbook, or has a password. Open it, and save it again as .xlsx or CSV.",
           path_.string());
  }

  pugi::xml_document part(const std::string& name) const {
    zip_stat_t facts;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &facts) != 0) refuse_damaged();
    if (facts.size > most_unpacked_bytes(path_))
      refuse("{} unpacks to over {} bytes. Save its sheets as CSV.", path_.string(),
             with_thousands(most_unpacked_bytes(path_)));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), facts.index, 0),
                                                                 zip_fclose);
    std::string bytes(facts.size + 1, '\0');  // reading past the end has the checksum tested
    pugi::xml_document document;
    if (!file || std::cmp_not_equal(zip_fread(file.get(), bytes.data(), bytes.size()), facts.size) ||
        !document.load_buffer(bytes.data(), facts.size, pugi::parse_default | pugi::parse_ws_pcdata_single))
      refuse_damaged();
    return document;
  }

  void read_strings(const pugi::xml_document& table) {
    for (const pugi::xml_node string : children(table.document_element(), "si")) strings_.push_back(text_of(string));
  }

  void read_styles(const pugi::xml_document& styles) {
    std::map<int, bool> is_date{{14, true}, {15, true}, {16, true}, {17, true}, {22, true}};  // the built-in formats
    for (const pugi::xml_node format : children(child(styles.document_element(), "numFmts"), "numFmt"))
      is_date[format.attribute("numFmtId").as_int()] = shows_date(format.attribute("formatCode").value());
    for (const pugi::xml_node style : children(child(styles.document_element(), "cellXfs"), "xf"))
      date_styles_.push_back(is_date[style.attribute("numFmtId").as_int()]);
  }

  std::string value_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "inlineStr") return text_of(child(cell, "is"));
    if (value.empty()) {
      if (!child(cell, "f").empty() && type != "str")
        refuse("{}, cell {}: the formula has no saved value. Open the workbook, and save it again.", path_.string(),
               cell.attribute("r").value());
      return "";
    }
    if (type == "s" && value.as_ullong() >= strings_.size()) refuse_damaged();
    if (type == "s") return strings_[value.as_ullong()];
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    const auto number = type.empty() || type == "n" ? parse_number(value.get()) : std::nullopt;
    if (!number || !std::isfinite(*number)) return value.get();
    const std::size_t style = cell.attribute("s").as_ullong();
    return style < date_styles_.size() && date_styles_[style] ? format_moment(first_day_ + *number)
                                                              : fmt::to_string(*number);
  }

  /// Gives the last column that holds anything, or 0.
  std::size_t add_cells(pugi::xml_node row, std::string& line, std::size_t& cells) const {
    std::size_t column = 0;
    for (const pugi::xml_node cell : children(row, "c")) {
      const std::size_t before =
          std::exchange(column, cell.attribute("r").empty() ? column + 1 : column_in(cell.attribute("r").value()));
      if (column <= before || column > most_columns) refuse_damaged();
      const std::string value = value_of(cell);
      if (value.empty()) continue;
      line.append(column - std::exchange(cells, column), ',').push_back('"');
      for (const char c : value) line.append(c == '"' ? 2 : 1, c == '\n' || c == '\r' ? ' ' : c);
      line.push_back('"');
    }
    return line.empty() ? 0 : cells;
  }

  Path path_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  std::vector<std::string> strings_;
  std::vector<bool> date_styles_;
  double first_day_ = 0;
};

}  // namespace

std::optional<SourceTable> find_sheet(const Path& path, const std::string& name, const ReadHints& hints,
                                      bool may_be_alone) {
  hints.on_open(path.string());
  const Workbook book(path);
  std::vector<std::pair<std::string, std::string>> found;  // each one's name and text
  for (const bool by_name : {true, false}) {
    for (const auto& [title, part] : book.sheets) {
      if (by_name ? same_name(title, name) : may_be_alone) found.emplace_back(title, book.as_csv(part));
    }
    std::erase_if(found, [](const auto& sheet) { return sheet.second.empty(); });
    if (!found.empty()) break;
  }
  if (found.size() != 1) return std::nullopt;
  ReadHints own = hints;
  own.decimal_mark = '.';
  std::optional<SourceTable> table;
  parse_csv(found.front().second, fmt::format("{}, sheet {}", path.string(), found.front().first), name, own,
            {[&](SourceTable whole) { table = std::move(whole); }, true});
  return table;
}

void read_sheet(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  auto sheet = find_sheet(path, name, hints, true);
  if (!sheet) refuse("{} has no sheet '{}', nor just one with cells. Give the sheet that name.", path.string(), name);
  batches.use(std::move(*sheet));
}

}  // namespace prognosa
