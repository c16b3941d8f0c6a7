#include "prognosa/evaluation/evaluation_options.h"

#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"

namespace prognosa {

std::vector<Metric> parse_metrics(std::string_view text) {
  const std::vector<std::string> known(metric_names.begin(), metric_names.end());
  std::vector<Metric> chosen;
  for (const std::string& name : same_name(trim(text), "all") ? known : value::list(fold_case(text))) {
    chosen.push_back(static_cast<Metric>(value::choose(name, known)));
  }
  return chosen;
}

std::string parse_report_path(std::string_view path) {
  if (!fold_case(path).ends_with(".html")) refuse("'{}' must end in .html.", path);
  return std::string(path);
}

std::vector<double> parse_thresholds(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string& item : value::list(text)) {
    const auto number = parse_number(item);
    if (!number || !std::isfinite(*number)) refuse("'{}' is not a number. Write a risk of 10% as 0.1.", item);
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace prognosa
