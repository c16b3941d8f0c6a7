#pragma once

#include <functional>
#include <string>
#include <vector>

namespace prognosa {

/// The parts of a cohort that is spread over machines, by patient.
struct Partitions {
  /// Each one's answer about its patients, in order.
  std::function<std::vector<std::string>(const std::string& question)> survey;

  /// Each keeps its answer, as its rows.
  std::function<void(const std::string& question)> keep_rows;

  /// The sum of each one's `sum_rows`.
  std::function<std::vector<double>(const std::string& question)> sum;
};

}  // namespace prognosa
