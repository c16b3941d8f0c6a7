#include "prognosa/features/transforms.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/features/arguments.h"
#include "prognosa/features/factors.h"

namespace prognosa {
namespace {

using Kind = Expression::Kind;
using Unary = double (*)(double);
using Binary = double (*)(double, double);

double truth(bool value) { return value ? 1 : 0; }

const std::map<std::string_view, Unary> unary_functions{{"-", [](double x) { return -x; }},
                                                        {"!", [](double x) { return truth(x == 0); }},
                                                        {"abs", [](double x) { return std::abs(x); }},
                                                        {"exp", [](double x) { return std::exp(x); }},
                                                        {"log", [](double x) { return std::log(x); }},
                                                        {"log10", [](double x) { return std::log10(x); }},
                                                        {"log1p", [](double x) { return std::log1p(x); }},
                                                        {"log2", [](double x) { return std::log2(x); }},
                                                        {"sqrt", [](double x) { return std::sqrt(x); }}};

/// Each is folded over all its arguments, and is missing if one of them is, except where R's logic says otherwise.
const std::map<std::string_view, Binary> binary_functions{
    {"+", [](double a, double b) { return a + b; }},
    {"*", [](double a, double b) { return a * b; }},
    {"/", [](double a, double b) { return a / b; }},
    {"^", [](double a, double b) { return std::pow(a, b); }},
    {"==", [](double a, double b) { return truth(a == b); }},
    {"!=", [](double a, double b) { return truth(a != b); }},
    {"<", [](double a, double b) { return truth(a < b); }},
    {"<=", [](double a, double b) { return truth(a <= b); }},
    {">", [](double a, double b) { return truth(a > b); }},
    {">=", [](double a, double b) { return truth(a >= b); }},
    {"&", [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"|", [](double a, double b) { return truth(a != 0 || b != 0); }},
    {"pmin", [](double a, double b) { return std::min(a, b); }},
    {"pmax", [](double a, double b) { return std::max(a, b); }}};

[[noreturn]] void refuse_function(const Expression& e) {
  if (e.is_call("rcs") || e.is_call("varying") || e.is_call("history"))
    refuse("'{}' cannot go inside another function. Put it outermost.", e.source);
  std::vector<std::string> known = summary_functions();
  known.insert(known.end(), {"I", "rcs", "factor", "relevel", "cut", "varying", "history", "pmin", "pmax", "ifelse",
                             "is.na", "missing"});
  for (const auto& [name, function] : unary_functions) known.emplace_back(name);
  refuse("'{}' in '{}' is not a function that terms can use.{}", e.word, e.source, suggest(e.word, known));
}

SharedColumn share(Column column) { return std::make_shared<Column>(std::move(column)); }

class Evaluator {
 public:
  Evaluator(std::size_t rows, const std::function<SharedColumn(const Expression&)>& input)
      : rows_(rows), input_(input), undefined_(rows) {}

  SharedColumn whole(const Expression& e) {
    SharedColumn result = value(e);
    if (std::ranges::count(undefined_, 1) == 0) return result;
    Column marked = *result;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (undefined_[row] == 0) continue;
      if (marked.is_text) {
        marked.codes[row] = no_level;
      } else {
        marked.numbers[row] = infinity;
      }
    }
    return share(std::move(marked));
  }

 private:
  SharedColumn value(const Expression& e) {
    if (is_input(e)) {
      SharedColumn column = input_(e);
      for (std::size_t row = 0; row < column->numbers.size(); ++row)
        undefined_[row] |= std::isinf(column->numbers[row]) ? 1 : 0;
      return column;
    }
    if (e.kind == Kind::number) return share(number_column("", std::vector(rows_, e.number)));
    if (e.kind == Kind::text) refuse("the text {0} can only be compared with a column, as in I(sex == {0}).", e.source);
    if (e.is_call("(") || e.is_call("I")) return value(Arguments(e, {"x"}, 1)["x"]);
    if (e.is_call("factor") || e.is_call("as.factor")) return share(as_factor(*value(Arguments(e, {"x"}, 1)["x"])));
    if (e.is_call("missing")) {
      const std::vector<double> flags = absences(e);
      return share(text_column("", {flags.begin(), flags.end()}, {"no", "yes"}));
    }
    if (e.is_call("relevel")) {
      const Arguments arguments(e, {"x", "ref"}, 2);
      return share(relevel(as_factor(*value(arguments["x"])), levels_named(arguments["ref"]).front()));
    }
    if (e.is_call("cut")) {
      const Arguments arguments(e, {"x", "breaks", "right", "include.lowest"}, 2);
      return share(cut(numbers(arguments["x"], e), arguments, e));
    }
    return share(number_column("", calculate(e)));
  }

  std::vector<double> numbers(const Expression& argument, const Expression& call) {
    const SharedColumn column = value(argument);
    if (is_logical(*column)) return has_level(*column, std::vector<std::string>{"true"});
    if (column->is_text) refuse("in '{}', '{}' is text, and a number is needed.", call.source, argument.source);
    return column->numbers;
  }

  std::vector<double> absences(const Expression& e) {
    const SharedColumn column = value(Arguments(e, {"x"}, 1)["x"]);
    std::vector<double> result(rows_);
    for (std::size_t row = 0; row < rows_; ++row) result[row] = truth(column->missing_at(row));
    return result;
  }

  std::vector<double> calculate(const Expression& e) {
    if (e.is_call("is.na")) return absences(e);
    if (e.is_call("ifelse")) return choose(e);
    if (e.is_call("%in%")) return is_among(e.arguments[0], e.arguments[1]);
    if ((e.is_call("==") || e.is_call("!=")) && compares_levels(*value(e.arguments[0]), e.arguments[1])) {
      std::vector<double> result = is_among(e.arguments[0], e.arguments[1]);
      if (e.is_call("!=")) std::ranges::transform(result, result.begin(), [](double is) { return 1 - is; });
      return result;
    }
    if (const auto found = unary_functions.find(e.word); found != unary_functions.end()) return apply(e, found->second);
    if (const auto found = binary_functions.find(e.word); found != binary_functions.end())
      return fold(e, found->second);
    refuse_function(e);
  }

  std::vector<double> apply(const Expression& e, Unary function) {
    std::vector<double> result = numbers(Arguments(e, {"x"}, 1)["x"], e);
    for (std::size_t row = 0; row < rows_; ++row) {
      if (is_missing(result[row])) continue;
      result[row] = function(result[row]);
      undefined_[row] |= is_missing(result[row]) ? 1 : 0;
    }
    return result;
  }

  std::vector<double> fold(const Expression& e, Binary function) {
    const auto is_named = [](const Expression& argument) { return !argument.keyword.empty(); };
    if (e.arguments.size() < 2 || std::ranges::any_of(e.arguments, is_named)) {
      refuse("'{}' does not fit the form {}(x, y).", e.source, e.word);
    }
    const bool is_logic = e.is_call("&") || e.is_call("|");
    std::vector<double> result = numbers(e.arguments[0], e);
    for (const Expression& argument : std::span(e.arguments).subspan(1)) {
      const std::vector<double> next = numbers(argument, e);
      for (std::size_t row = 0; row < rows_; ++row) {
        const double a = result[row];
        const double b = next[row];
        if (!is_missing(a) && !is_missing(b)) {
          result[row] = function(a, b);
        } else {
          const double known = is_missing(a) ? b : a;
          const bool settled = is_logic && !is_missing(known) && function(known, 0) == function(known, 1);
          result[row] = settled ? function(known, 0) : missing;
        }
      }
    }
    return result;
  }

  std::vector<double> choose(const Expression& e) {
    const Arguments arguments(e, {"test", "yes", "no"}, 3);
    std::vector<double> result = numbers(arguments["test"], e);
    // A branch counts as undefined only where it is taken.
    const SharedColumn yes = Evaluator(rows_, input_).whole(arguments["yes"]);
    const SharedColumn no = Evaluator(rows_, input_).whole(arguments["no"]);
    if (yes->is_text || no->is_text) refuse("in '{}', both results must be numbers.", e.source);
    for (std::size_t row = 0; row < rows_; ++row) {
      if (!is_missing(result[row])) result[row] = (result[row] != 0 ? yes : no)->numbers[row];
    }
    return result;
  }

  std::vector<double> is_among(const Expression& subject, const Expression& wanted) {
    return has_level(as_factor(*value(subject)), levels_named(wanted));
  }

  std::size_t rows_;
  const std::function<SharedColumn(const Expression&)>& input_;
  std::vector<std::uint8_t> undefined_;
};

}  // namespace

SharedColumn evaluate_expression(const Expression& e, std::size_t rows,
                                 const std::function<SharedColumn(const Expression&)>& input) {
  return is_input(e) ? input(e) : Evaluator(rows, input).whole(e);
}

}  // namespace prognosa
