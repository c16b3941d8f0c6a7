#include "prognosa/models/tuning_range.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/models/model_options.h"

namespace prognosa {
namespace {

using Steps = TuningRange::Steps;

bool is_in_ratios(const TuningRange& range) {
  return range.steps == Steps::ratios || range.steps == Steps::whole_ratios;
}

/// The ends on the scale of even steps. Whole numbers get equal room.
std::pair<double, double> stretched_ends(const TuningRange& range) {
  if (is_in_ratios(range)) return {std::log(range.least), std::log(range.most)};
  const double margin = range.steps == Steps::whole ? 0.5 : 0;
  return {range.least - margin, range.most + margin};
}

void set_ends(std::string_view item, std::vector<TuningRange>& ranges, const Settings& settings) {
  const std::vector<std::string_view> sides = split(item, '=');
  const std::vector<std::string_view> ends = split(sides.back(), ':');
  if (sides.size() != 2 || ends.size() != 2) refuse("'{}' is not a range. Write it as dropout=0:0.5.", item);
  std::vector<std::string> names;
  for (const TuningRange& range : ranges) names.emplace_back(range.option->name);
  std::string name(sides.front());
  std::ranges::replace(name, '_', '-');
  TuningRange& range = ranges[value::choose(name, names)];
  if (settings.has(*range.option) || (range.rival != nullptr && settings.has(*range.rival)))
    refuse("{} is also fixed by an option. Take one out.", range.option->name);
  for (const std::string_view end : ends) range.option->check(end);
  range.least = parse_number(ends[0]).value_or(missing);
  range.most = parse_number(ends[1]).value_or(missing);
  if (!(range.least <= range.most)) refuse("'{}' must have the lower end first.", item);
  if (is_in_ratios(range) && range.least == 0) range.steps = Steps::even;
}

}  // namespace

double TuningRange::value_at(double place) const {
  const auto [from, to] = stretched_ends(*this);
  const double value = is_in_ratios(*this) ? std::exp(std::lerp(from, to, place)) : std::lerp(from, to, place);
  const bool is_whole = steps == Steps::whole || steps == Steps::whole_ratios;
  return std::clamp(is_whole ? std::round(value) : parse_number(fmt::format("{:.3g}", value)).value_or(value), least,
                    most);
}

double TuningRange::place_of(double value) const {
  const auto [from, to] = stretched_ends(*this);
  if (from == to || is_missing(value)) return 0.5;
  return std::clamp(((is_in_ratios(*this) ? std::log(value) : value) - from) / (to - from), 0.0, 1.0);
}

std::vector<TuningRange> Tuning::open_ranges(const Settings& settings) const {
  std::vector<TuningRange> open = ranges;
  try {
    for (const std::string& item : settings.given(option::ranges).value_or(std::vector<std::string>()))
      set_ends(item, open, settings);
  } catch (const InputError& error) {
    refuse("--ranges: {}", error.what());
  }
  std::erase_if(open, [&](const TuningRange& range) {
    return is_missing(range.least) || settings.has(*range.option) ||
           (range.rival != nullptr && settings.has(*range.rival));
  });
  if (open.empty())
    refuse("--tune has nothing to search, since every option that it would try is given. Take some out.");
  return open;
}

}  // namespace prognosa
