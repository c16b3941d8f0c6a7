#include "prognosa/features/expression.h"

#include <algorithm>
#include <array>
#include <span>

#include "prognosa/base/duration.h"
#include "prognosa/base/error.h"
#include "prognosa/base/missing.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

using Kind = Expression::Kind;
constexpr int deepest_nesting = 100;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' ||
         static_cast<unsigned char>(c) > 127;
}
bool continues_name(char c) { return starts_name(c) || is_digit(c); }

struct Operator {
  std::string_view sign;
  int precedence;
};

// R's order. Longer signs come before those that they start with.
constexpr int negation_precedence = 3;
constexpr int sum_precedence = 5;
constexpr int sign_precedence = 9;
constexpr std::array operators{Operator{"|", 1},    Operator{"&", 2},  Operator{"==", 4}, Operator{"!=", 4},
                               Operator{"<=", 4},   Operator{">=", 4}, Operator{"<", 4},  Operator{">", 4},
                               Operator{"+", 5},    Operator{"-", 5},  Operator{"*", 6},  Operator{"/", 6},
                               Operator{"%in%", 7}, Operator{":", 8},  Operator{"^", 10}};

Expression prefixed(std::string_view sign, Expression operand) {
  Expression call{.kind = Kind::call, .word = std::string(sign), .source = std::string(sign) + operand.source};
  call.arguments.push_back(std::move(operand));
  return call;
}

/// Precedence climbing.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  std::vector<Expression> list() {
    std::vector<Expression> items;
    for (bool has_more = true; has_more; has_more = accept(',')) {
      const std::string_view item = rest_.substr(0, rest_.find(','));
      if (trim(item).empty()) fail("Put a name here");
      const bool is_name = item.find_first_of("(`\"'=<>!&|%") == std::string_view::npos;
      items.push_back(is_name ? parse_expression(quote_name(trim(take(item.size())))) : argument(0));
    }
    if (peek() != '\0') fail("Put a comma between items, and a name with spaces or signs in backticks");
    return items;
  }

  Expression whole() {
    Expression expression = binary(0, 0);
    if (!trim(rest_).empty()) fail("Join terms with +, and put a name with spaces or signs in backticks");
    return expression;
  }

 private:
  [[noreturn]] void fail(std::string_view remedy) const {
    const std::string_view next = trim(rest_);
    const std::string_view shown = next.substr(0, next.find(' '));
    if (next.empty()) refuse("'{}' ends too soon. {}.", text_, remedy);
    refuse("'{}' cannot be read at '{}'. {}.", text_, shown, remedy);
  }

  char peek() {
    rest_ = trim(rest_);
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool accept(char wanted) {
    if (peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t end_of_word(std::size_t from) const {
    while (from < rest_.size() && continues_name(rest_[from])) ++from;
    return from;
  }

  const Operator* next_operator(int least_precedence) {
    peek();
    const auto* found = std::ranges::find_if(operators, [&](const Operator& o) { return rest_.starts_with(o.sign); });
    return found != operators.end() && found->precedence >= least_precedence ? found : nullptr;
  }

  Expression binary(int least_precedence, int depth) {
    Expression left = unary(depth + 1);
    while (const Operator* op = next_operator(least_precedence)) {
      take(op->sign.size());
      const bool is_sum = op->precedence == sum_precedence;
      // A sum stays flat however long it is. Any other chain nests one deeper at each link.
      if (!is_sum || !left.is_call("+")) {
        Expression call{.kind = Kind::call, .word = is_sum ? "+" : std::string(op->sign), .source = left.source};
        call.arguments.push_back(std::move(left));
        left = std::move(call);
        ++depth;
      }
      Expression right = binary(op->sign == "^" ? sign_precedence : op->precedence + 1, depth);
      left.source += std::string(op->sign) + right.source;
      left.arguments.push_back(op->sign == "-" ? prefixed("-", std::move(right)) : std::move(right));
    }
    return left;
  }

  Expression unary(int depth) {
    if (depth > deepest_nesting) refuse("the terms nest over {} deep. Write them more simply.", deepest_nesting);
    if (accept('-')) return prefixed("-", binary(sign_precedence, depth));
    if (accept('!')) return prefixed("!", binary(negation_precedence, depth));
    if (accept('(')) {
      Expression group = prefixed("(", binary(0, depth));
      if (!accept(')')) fail("Close the bracket");
      group.source += ')';
      return group;
    }
    const char first = peek();
    if (first == '`' || first == '"' || first == '\'') return quoted(first);
    if (is_digit(first) || (first == '.' && rest_.size() > 1 && is_digit(rest_[1]))) return number();
    if (!starts_name(first)) fail("Put a name or a number here");
    std::string word(take(end_of_word(0)));
    // A star that nothing follows multiplies nothing, so it makes the name a pattern.
    if (rest_.starts_with('*') &&
        (trim(rest_.substr(1)).empty() ||
         std::string_view(",)+").find(trim(rest_.substr(1)).front()) != std::string_view::npos))
      word += take(1);
    if (accept('(')) return call(word, depth);
    if (word == "Inf") return {.kind = Kind::number, .number = infinity, .source = word};
    if (word == "TRUE" || word == "FALSE")
      return {.kind = Kind::number, .number = word == "TRUE" ? 1.0 : 0.0, .source = word};
    return {.word = word, .source = word};
  }

  Expression quoted(char quote) {
    const std::size_t end = rest_.find(quote, 1);
    if (end == std::string_view::npos) fail("Close the quote");
    const std::string source(take(end + 1));
    return {.kind = quote == '`' ? Kind::name : Kind::text, .word = source.substr(1, end - 1), .source = source};
  }

  Expression number() {
    std::size_t end = end_of_word(0);
    const bool has_exponent = rest_[end - 1] == 'e' || rest_[end - 1] == 'E';
    if (has_exponent && end < rest_.size() && (rest_[end] == '-' || rest_[end] == '+')) end = end_of_word(end + 1);
    const std::string source(take(end));
    return {.kind = Kind::number, .number = parse_duration(source), .source = source};
  }

  Expression argument(int depth) {
    Expression first = binary(0, depth);
    if (first.kind != Kind::name || !accept('=')) return first;
    Expression value = binary(0, depth);
    value.keyword = std::move(first.word);
    return value;
  }

  Expression call(const std::string& function, int depth) {
    Expression made{.kind = Kind::call, .word = function, .source = function + "("};
    while (!accept(')')) {
      if (!made.arguments.empty() && !accept(',')) fail("Put a comma between arguments, and close the bracket");
      if (!made.arguments.empty()) made.source += ',';
      const Expression& added = made.arguments.emplace_back(argument(depth));
      made.source += (added.keyword.empty() ? "" : quote_name(added.keyword) + '=') + added.source;
    }
    made.source += ')';
    return made;
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

std::string Expression::label() const {
  std::string plain = source;
  std::erase(plain, '`');
  return plain;
}

std::vector<std::string> Expression::names() const {
  if (kind == Kind::name) return {word};
  std::vector<std::string> found;
  for (const Expression& argument : arguments) std::ranges::move(argument.names(), std::back_inserter(found));
  return found;
}

Expression parse_expression(std::string_view text) { return Parser(text).whole(); }

std::vector<Expression> parse_expressions(std::string_view text) { return Parser(text).list(); }

std::string quote_name(std::string_view name) {
  const bool reserved = name == "Inf" || name == "TRUE" || name == "FALSE" || name.starts_with('.');
  const bool plain = !name.empty() && starts_name(name.front()) && std::ranges::all_of(name, continues_name);
  return plain && !reserved ? std::string(name) : fmt::format("`{}`", name);
}

}  // namespace prognosa
