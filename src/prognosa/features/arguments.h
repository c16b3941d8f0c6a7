#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "prognosa/features/expression.h"

namespace prognosa {

/// A number, its negative, or `c(...)` of them. `call` is for the message.
std::vector<double> constant_numbers(const Expression& argument, const Expression& call);

/// A call's arguments, matched to its parameters by keyword and then by position, as in R.
class Arguments {
 public:
  /// The first `required` parameters must be given. Keeps a reference to `call`.
  Arguments(const Expression& call, const std::vector<std::string_view>& parameters, std::size_t required);

  const Expression* find(std::string_view parameter) const;
  const Expression& operator[](std::string_view parameter) const { return *given_.at(parameter); }

  /// The argument as one constant, if it is given.
  std::optional<double> number(std::string_view parameter) const;

 private:
  const Expression& call_;
  std::map<std::string_view, const Expression*> given_;
};

}  // namespace prognosa
