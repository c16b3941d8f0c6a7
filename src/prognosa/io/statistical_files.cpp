#include <readstat.h>

#include <algorithm>
#include <map>
#include <variant>

#include "prognosa/base/dates.h"
#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/io/column_builder.h"
#include "prognosa/io/format_readers.h"

namespace prognosa {
namespace {

/// How a program counts its dates.
struct Calendar {
  double first_day;
  double units_per_day;
};

/// By the letters at the start of a variable's display format.
std::optional<Calendar> calendar_of(std::string format, std::string_view extension) {
  constexpr double seconds = 86'400;
  format = fold_case(format);
  const auto is_among = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return format.starts_with(start); });
  };
  const double from_1960 = parse_date("1960-01-01");
  if (extension == ".sav") {
    return is_among({"date", "adate", "edate", "jdate", "sdate", "ymdhms"})
               ? std::optional(Calendar{parse_date("1582-10-14"), seconds})
               : std::nullopt;
  }
  if (is_among({"%tc", "%-tc"})) return Calendar{from_1960, 1000 * seconds};
  if (is_among({"datetime", "dateampm", "e8601dt", "b8601dt", "is8601dt", "e8601dn", "dtdate"}))
    return Calendar{from_1960, seconds};
  if (is_among({"%td", "%-td", "%d", "date", "yymmdd", "mmddyy", "ddmmyy", "e8601da", "b8601da", "is8601da", "weekdat",
                "worddat"}))
    return Calendar{from_1960, 1};
  return std::nullopt;
}

using Datum = std::variant<double, float, std::string>;

Datum datum_of(readstat_value_t value) {
  if (readstat_value_type(value) == READSTAT_TYPE_FLOAT) return readstat_float_value(value);
  if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_NUMERIC) return readstat_double_value(value);
  const char* text = readstat_string_value(value);
  return text == nullptr ? "" : text;
}

/// Labels may come after the values, so those are kept until the end.
struct Contents {
  struct Variable {
    std::string name;
    std::string format;
    std::string label_set;
    std::vector<Datum> cells;
  };

  static int add_variable(int /*index*/, readstat_variable_t* variable, const char* label_set, void* contents) {
    const char* format = readstat_variable_get_format(variable);
    const char* name = readstat_variable_get_name(variable);
    static_cast<Contents*>(contents)->variables.push_back(
        {name == nullptr ? "" : name, format == nullptr ? "" : format, label_set == nullptr ? "" : label_set});
    return READSTAT_HANDLER_OK;
  }

  static int add_value(int /*row*/, readstat_variable_t* variable, readstat_value_t value, void* contents) {
    Variable& own = static_cast<Contents*>(contents)->variables.at(
        static_cast<std::size_t>(readstat_variable_get_index_after_skipping(variable)));
    own.cells.push_back(readstat_value_is_missing(value, variable) != 0 ? Datum(missing) : datum_of(value));
    return READSTAT_HANDLER_OK;
  }

  static int add_label(const char* label_set, readstat_value_t value, const char* label, void* contents) {
    Datum key = datum_of(value);
    if (const double* number = std::get_if<double>(&key); number == nullptr || !is_missing(*number))
      static_cast<Contents*>(contents)->labels[label_set][std::move(key)] = label;
    return READSTAT_HANDLER_OK;
  }

  std::vector<Variable> variables;
  std::map<std::string, std::map<Datum, std::string>> labels;
};

Column column_of(const Contents::Variable& variable, const std::map<Datum, std::string>& labels,
                 std::string_view extension, const ReadHints& hints) {
  ColumnBuilder builder(variable.name, hints);
  const std::optional<Calendar> calendar = calendar_of(variable.format, extension);
  for (const Datum& cell : variable.cells) {
    const auto* text = std::get_if<std::string>(&cell);
    const auto* single = std::get_if<float>(&cell);
    double number = 0;
    if (text == nullptr) number = single == nullptr ? std::get<double>(cell) : *single;
    if (is_missing(number)) {
      builder.add_missing();
    } else if (const auto label = labels.find(text == nullptr ? Datum(number) : cell);
               label != labels.end() || text != nullptr) {
      builder.add_text(label == labels.end() ? *text : label->second);
    } else if (calendar) {
      builder.add_date(calendar->first_day + number / calendar->units_per_day);
    } else {
      single == nullptr ? builder.add_number(number) : builder.add_float(*single);
    }
  }
  return std::move(builder).finish();
}

}  // namespace

void read_statistical(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  const std::map<std::string, decltype(&readstat_parse_dta)> parsers{{".dta", readstat_parse_dta},
                                                                     {".sav", readstat_parse_sav},
                                                                     {".xpt", readstat_parse_xport},
                                                                     {".sas7bdat", readstat_parse_sas7bdat}};
  const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                readstat_parser_free);
  readstat_set_variable_handler(parser.get(), Contents::add_variable);
  readstat_set_value_handler(parser.get(), Contents::add_value);
  readstat_set_value_label_handler(parser.get(), Contents::add_label);
  const std::string extension = fold_case(path.extension().string());
  // A transport file does not say what its text is in.
  if (extension == ".xpt" || hints.encoding)
    readstat_set_file_character_encoding(parser.get(), hints.encoding ? hints.encoding->c_str() : "UTF-8");
  Contents contents;
  if (const readstat_error_t error = parsers.at(extension)(parser.get(), path.c_str(), &contents);
      error != READSTAT_OK) {
    refuse("{} cannot be read: {}. {}", path.string(), readstat_error_message(error),
           error == READSTAT_ERROR_CONVERT_BAD_STRING
               ? "Name its --encoding, such as windows-1252."
               : "Check that it is whole, and of the format that its name says.");
  }
  std::vector<Column> columns;
  for (const Contents::Variable& variable : contents.variables) {
    if (hints.reads(variable.name))
      columns.push_back(column_of(variable, contents.labels[variable.label_set], extension, hints));
  }
  batches.use(typed_table(path.string(), name, std::move(columns)));
}

}  // namespace prognosa
