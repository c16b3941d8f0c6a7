#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace prognosa {

/// An R expression. An operator is a call named by its sign; `a - b + c` is one sum of `a`, `-b` and `c`.
struct Expression {
  enum class Kind : std::uint8_t { name, number, text, call };

  Kind kind = Kind::name;
  std::string word;  ///< The name, the text, or the function.
  double number = 0;
  std::vector<Expression> arguments;
  std::string keyword;  ///< As an argument, the name before its `=`.
  std::string source;   ///< As typed, without spaces. It parses back to the same expression.

  bool is_call(std::string_view function) const { return kind == Kind::call && word == function; }

  /// The source without its backticks: the name that results use.
  std::string label() const;

  /// Every name in it, in order.
  std::vector<std::string> names() const;
};

/// Numbers may be durations, such as `90d`, and a name with odd characters goes in backticks.
Expression parse_expression(std::string_view text);

/// A list with commas. An item with no bracket, quote or comparison is one name, even with spaces.
std::vector<Expression> parse_expressions(std::string_view text);

/// `name` as it must be typed in an expression.
std::string quote_name(std::string_view name);

}  // namespace prognosa
