#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "prognosa/base/error.h"

namespace prognosa {

/// What a language would pass: `true`, `3`, `0.5` or `6m`, a word, or several values.
enum class OptionKind : std::uint8_t { flag, whole_number, number, text, list };

template <class T>
constexpr OptionKind kind_of() {
  if (std::same_as<T, bool>) return OptionKind::flag;
  if (std::same_as<T, std::int64_t>) return OptionKind::whole_number;
  if (std::same_as<T, double>) return OptionKind::number;
  return std::same_as<T, std::string> || std::is_scalar_v<T> ? OptionKind::text : OptionKind::list;
}

/// What interfaces know of an option: enough to offer it, explain it and check its value.
struct OptionInfo {
  std::string_view name;
  std::string_view value_name;  ///< Such as `DURATION`. Empty for a flag.
  std::string_view fallback;    ///< The default, as a user would type it. Empty if there is none.
  std::string_view help;
  char letter = 0;  ///< A short form for the command line.
  std::function<void(std::string_view)> check;
  OptionKind kind = OptionKind::text;
};

/// The one declaration of an option. `parse` gives its type, and refuses a bad value.
template <class T>
struct Option : OptionInfo {
  Option(OptionInfo info, std::function<T(std::string_view)> parser)
      : OptionInfo(std::move(info)), parse(std::move(parser)) {
    check = parse;
    kind = value_name == "COLUMN=VALUE" ? OptionKind::text : kind_of<T>();
  }

  std::function<T(std::string_view)> parse;
};

using OptionList = std::vector<const OptionInfo*>;

/// The options of all the lists, each once.
OptionList combine(std::initializer_list<OptionList> lists);
const OptionInfo* find_option(const OptionList& options, std::string_view name);
std::vector<std::string> option_names(const OptionList& options);

/// The options that a user gave, by name, as text.
class Settings {
 public:
  using Values = std::map<std::string, std::string, std::less<>>;

  Settings() = default;
  Settings(std::initializer_list<Values::value_type> values) : values_(values) {}

  void set(std::string_view name, std::string value) { values_.insert_or_assign(std::string(name), std::move(value)); }
  bool has(const OptionInfo& option) const { return values_.contains(option.name); }
  const Values& values() const { return values_; }

  /// The given value, or else the default. Refuses if there is neither.
  template <class T>
  T operator[](const Option<T>& option) const {
    return option.parse(text(option));
  }

  /// The given value, if any.
  template <class T>
  std::optional<T> given(const Option<T>& option) const {
    return has(option) ? std::optional<T>((*this)[option]) : std::nullopt;
  }

  std::string_view text(const OptionInfo& option) const;

  /// Refuses a name that is not among `options`, and a bad value. `owner` is what the options were given to.
  void check(const OptionList& options, std::string_view owner) const;

  /// Just the values of these options.
  Settings only(const OptionList& options) const;

  /// These settings, with `defaults` where they are silent.
  Settings over(const Settings& defaults) const;

 private:
  Values values_;
};

/// Parsers for the usual kinds of value.
namespace value {

bool flag(std::string_view given);
std::string text(std::string_view given);
std::vector<std::string> list(std::string_view given);
std::function<std::int64_t(std::string_view)> whole_number(std::int64_t least, std::int64_t most);
std::function<double(std::string_view)> number(double least, double most);

/// Above 0 and below 1.
double fraction(std::string_view given);

/// The place of `given` among `names`, in any case.
std::size_t choose(std::string_view given, const std::vector<std::string>& names);

/// One of `names`, which are in the order of the enumeration.
template <class Enumeration>
std::function<Enumeration(std::string_view)> choice(std::vector<std::string> names) {
  return [names = std::move(names)](std::string_view given) { return static_cast<Enumeration>(choose(given, names)); };
}

}  // namespace value
}  // namespace prognosa
