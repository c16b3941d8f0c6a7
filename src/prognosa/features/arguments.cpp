#include "prognosa/features/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "prognosa/base/error.h"

namespace prognosa {

std::vector<double> constant_numbers(const Expression& argument, const Expression& call) {
  if (argument.kind == Expression::Kind::number) return {argument.number};
  if (!argument.is_call("c") && !argument.is_call("-")) {
    refuse("in '{}', '{}' must be a number, such as 3 or 90d.", call.source, argument.source);
  }
  std::vector<double> numbers;
  for (const Expression& item : argument.arguments) {
    for (const double number : constant_numbers(item, call))
      numbers.push_back(argument.is_call("-") ? -number : number);
  }
  return numbers;
}

Arguments::Arguments(const Expression& call, const std::vector<std::string_view>& parameters, std::size_t required)
    : call_(call) {
  const auto misused = [&] {
    refuse("'{}' does not fit the form {}({}).", call.source, call.word, fmt::join(parameters, ", "));
  };
  for (const Expression& argument : call.arguments) {
    if (argument.keyword.empty()) continue;
    const auto parameter = std::ranges::find(parameters, argument.keyword);
    if (parameter == parameters.end() || !given_.emplace(*parameter, &argument).second) misused();
  }
  for (const Expression& argument : call.arguments) {
    if (!argument.keyword.empty()) continue;
    const auto parameter =
        std::ranges::find_if(parameters, [&](std::string_view name) { return !given_.contains(name); });
    if (parameter == parameters.end()) misused();
    given_.emplace(*parameter, &argument);
  }
  for (std::size_t p = 0; p < required; ++p) {
    if (!given_.contains(parameters[p])) misused();
  }
}

const Expression* Arguments::find(std::string_view parameter) const {
  const auto found = given_.find(parameter);
  return found == given_.end() ? nullptr : found->second;
}

std::optional<double> Arguments::number(std::string_view parameter) const {
  const Expression* argument = find(parameter);
  if (argument == nullptr) return std::nullopt;
  const std::vector<double> numbers = constant_numbers(*argument, call_);
  if (numbers.size() != 1) refuse("in '{}', {} must be one number.", call_.source, parameter);
  return numbers.front();
}

}  // namespace prognosa
