#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// For each snapshot, why it has no risk, or what to bear in mind about the risk that it has.
class Notes {
 public:
  explicit Notes(std::size_t rows) : column_(text_column("note", std::vector(rows, no_level), {})), refused_(rows) {}

  /// No risk where `holds(row)`. A row keeps its first reason.
  template <class Predicate>
  void refuse_where(Predicate holds, const std::string& reason) {
    std::int32_t code = no_level;
    for (Row row = 0; row < refused_.size(); ++row) {
      if (refused_[row] != 0 || !holds(row)) continue;
      if (code == no_level) code = add_text(reason);
      column_.codes[row] = code;
      refused_[row] = 1;
    }
  }

  /// A caution where `holds(row)`, after any that the row has.
  template <class Predicate>
  void caution_where(Predicate holds, const std::string& caution) {
    std::map<std::int32_t, std::int32_t> extended;
    for (Row row = 0; row < refused_.size(); ++row) {
      if (refused_[row] != 0 || !holds(row)) continue;
      std::int32_t& code = column_.codes[row];
      const auto [place, is_new] = extended.try_emplace(code);
      if (is_new && code == no_level) place->second = add_text(caution);
      if (is_new && code != no_level) {
        const std::string& earlier = column_.levels[code];
        place->second = fmt::format("; {};", earlier).find(fmt::format("; {};", caution)) == std::string::npos
                            ? add_text(fmt::format("{}; {}", earlier, caution))
                            : code;
      }
      code = place->second;
    }
  }

  /// Takes on the reasons and cautions of other notes on the same rows.
  void add(const Notes& other) {
    add_where([](Row) { return true; }, other);
  }

  template <class Predicate>
  void add_where(Predicate holds, const Notes& other) {
    const std::vector<std::string>& texts = other.column_.levels;
    for (std::size_t code = 0; code < texts.size(); ++code) {
      const auto has_it = [&](Row row) { return std::cmp_equal(other.column_.codes[row], code) && holds(row); };
      refuse_where([&](Row row) { return has_it(row) && other.refused(row); }, texts[code]);
      caution_where(has_it, texts[code]);
    }
  }

  Notes take(std::span<const Row> rows) const {
    Notes taken(0);
    taken.column_ = prognosa::take(column_, rows);
    taken.refused_ = prognosa::take(refused_, rows);
    return taken;
  }

  const Column& column() const { return column_; }

  std::size_t size() const { return refused_.size(); }
  bool refused(std::size_t row) const { return refused_[row] != 0; }

 private:
  std::int32_t add_text(std::string text) {
    column_.levels.push_back(std::move(text));
    return static_cast<std::int32_t>(column_.levels.size() - 1);
  }

  Column column_;
  std::vector<std::uint8_t> refused_;
};

}  // namespace prognosa
