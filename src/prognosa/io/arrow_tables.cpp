#include "prognosa/io/arrow_tables.h"

#include <arrow/array.h>
#include <arrow/scalar.h>
#include <arrow/table.h>
#include <arrow/util/utf8.h>
#include <arrow/visit_array_inline.h>

#include <chrono>
#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/io/arrow_result.h"
#include "prognosa/io/column_builder.h"

namespace prognosa {
namespace {

/// Days since 1970 on the wall clock, where a stamp with a time zone holds UTC.
std::function<double(std::int64_t)> day_of_stamp(const arrow::TimestampType& type) {
  constexpr double seconds_per_day = 86'400;
  const double per_second = std::pow(1000, static_cast<int>(type.unit()));
  const std::string& name = type.timezone();
  const bool is_offset = name.size() == 6 && name[3] == ':';
  const int offset =
      is_offset ? (name[0] == '-' ? -60 : 60) * (60 * std::stoi(name.substr(1, 2)) + std::stoi(name.substr(4))) : 0;
  const auto* zone = name.empty() || name == "UTC" || is_offset ? nullptr : std::chrono::locate_zone(name);
  return [=](std::int64_t stamp) {
    const std::chrono::sys_seconds moment(
        std::chrono::seconds(static_cast<std::int64_t>(std::floor(static_cast<double>(stamp) / per_second))));
    const auto shift = zone == nullptr ? offset : zone->get_info(moment).offset.count();
    return static_cast<double>(moment.time_since_epoch().count() + shift) / seconds_per_day;
  };
}

/// Finds what adds a cell of an array to a column.
struct CellAdder {
  template <class Array>
  arrow::Status Visit(const Array& array) {  // NOLINT(readability-identifier-naming): Arrow's name
    using Type = Array::TypeClass;
    ColumnBuilder& to = builder;
    if constexpr (std::is_same_v<Type, arrow::BooleanType>) {
      add = [&](std::int64_t i) { to.add_text(array.Value(i) ? "TRUE" : "FALSE"); };
    } else if constexpr (arrow::is_integer_type<Type>::value) {
      add = [&](std::int64_t i) {
        std::in_range<std::int64_t>(array.Value(i)) ? to.add_integer(static_cast<std::int64_t>(array.Value(i)))
                                                    : to.add_text(fmt::to_string(array.Value(i)));
      };
    } else if constexpr (std::is_same_v<Type, arrow::FloatType>) {
      add = [&](std::int64_t i) { to.add_float(array.Value(i)); };
    } else if constexpr (std::is_same_v<Type, arrow::DoubleType>) {
      add = [&](std::int64_t i) { to.add_number(array.Value(i)); };
    } else if constexpr (arrow::is_decimal_type<Type>::value) {
      add = [&](std::int64_t i) { to.add_decimal(array.FormatValue(i)); };
    } else if constexpr (arrow::is_base_binary_type<Type>::value || arrow::is_binary_view_like_type<Type>::value) {
      add = [&](std::int64_t i) {
        if (!arrow::util::ValidateUTF8(array.GetView(i)))
          throw std::runtime_error("it holds bytes that are not UTF-8 text");
        to.add_text(array.GetView(i));
      };
    } else if constexpr (arrow::is_date_type<Type>::value) {
      add = [&](std::int64_t i) {
        to.add_date(static_cast<double>(array.Value(i)) / (std::is_same_v<Type, arrow::Date32Type> ? 1 : 86'400'000));
      };
    } else if constexpr (std::is_same_v<Type, arrow::TimestampType>) {
      add = [&, day = day_of_stamp(static_cast<const Type&>(*array.type()))](std::int64_t i) {
        to.add_date(day(array.Value(i)));
      };
    } else if constexpr (std::is_same_v<Type, arrow::DictionaryType>) {
      add = [&, add_level = of(*array.dictionary(), to)](std::int64_t i) { add_level(array.GetValueIndex(i)); };
    } else {  // a list, a duration and the like: text, which stops only a term that needs numbers
      add = [&](std::int64_t i) { to.add_text(array.GetScalar(i).ValueOrDie()->ToString()); };
    }
    return arrow::Status::OK();
  }

  static std::function<void(std::int64_t)> of(const arrow::Array& array, ColumnBuilder& builder) {
    CellAdder adder{builder};
    if (const arrow::Status status = arrow::VisitArrayInline(array, &adder); !status.ok())
      throw std::runtime_error(status.message());
    return [&, add = std::move(adder.add)](std::int64_t i) { array.IsNull(i) ? builder.add_missing() : add(i); };
  }

  ColumnBuilder& builder;
  std::function<void(std::int64_t)> add;
};

/// Gives the builder the dictionary's levels, in its order.
void declare_levels(const arrow::ChunkedArray& column, ColumnBuilder& builder) {
  builder.declare_factor([&] {
    for (const auto& chunk : column.chunks()) {
      const arrow::Array& levels = *static_cast<const arrow::DictionaryArray&>(*chunk).dictionary();
      const auto add = CellAdder::of(levels, builder);
      for (std::int64_t i = 0; i < levels.length(); ++i) add(i);
    }
  });
}

}  // namespace

SourceTable from_arrow(const arrow::Table& table, const Path& path, const std::string& name, const ReadHints& hints,
                       const std::vector<std::string>& factors) {
  arrow::util::InitializeUTF8();
  if (const arrow::Status status = table.ValidateFull(); !status.ok()) or_refuse(arrow::Result<int>(status), path);
  std::vector<Column> columns(static_cast<std::size_t>(table.num_columns()));
  parallel_for(columns.size(), [&](std::size_t c) {
    const std::string& heading = table.field(static_cast<int>(c))->name();
    if (!hints.reads(trim(heading))) return;
    ColumnBuilder builder(std::string(trim(heading)), hints);
    const arrow::ChunkedArray& cells = *table.column(static_cast<int>(c));
    try {
      if (cells.type()->id() == arrow::Type::DICTIONARY && std::ranges::count(factors, heading) > 0)
        declare_levels(cells, builder);
      builder.reserve(static_cast<std::size_t>(cells.length()));
      for (const auto& chunk : cells.chunks()) {
        if (chunk->type_id() == arrow::Type::DOUBLE && chunk->null_count() == 0) {
          builder.add_numbers({chunk->data()->GetValues<double>(1), static_cast<std::size_t>(chunk->length())});
          continue;
        }
        const auto add = CellAdder::of(*chunk, builder);
        for (std::int64_t i = 0; i < chunk->length(); ++i) add(i);
      }
    } catch (const std::runtime_error& error) {
      refuse("{}, column {} cannot be read: {}. Convert the column, or leave it out.", path.string(), heading,
             error.what());
    }
    columns[c] = std::move(builder).finish();
  });
  // pandas saves its row numbers, which would become a covariate.
  std::erase_if(columns,
                [](const Column& column) { return column.name.empty() || column.name.starts_with("__index_level_"); });
  return typed_table(path.string(), name, std::move(columns));
}

}  // namespace prognosa
