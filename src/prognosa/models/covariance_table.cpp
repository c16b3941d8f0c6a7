#include "prognosa/models/covariance_table.h"

#include <numeric>

namespace prognosa {

Covariance covariance_of(const Estimates& estimates, std::span<const std::size_t> chosen,
                         std::vector<std::string> names) {
  Matrix values(chosen.size(), chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    for (std::size_t j = 0; j < chosen.size(); ++j) {
      const bool is_known =
          estimates.variance.rows() > 0 && !estimates.aliased[chosen[i]] && !estimates.aliased[chosen[j]];
      values(i, j) = is_known ? estimates.variance(chosen[i], chosen[j]) : missing;
    }
  }
  return {.terms = std::move(names), .values = std::move(values)};
}

Covariance covariance_of(const Estimates& estimates, std::vector<std::string> names) {
  std::vector<std::size_t> chosen(names.size());
  std::iota(chosen.begin(), chosen.end(), estimates.coefficients.size() - names.size());
  return covariance_of(estimates, chosen, std::move(names));
}

Table covariance_table(std::span<const Covariance> parts) {
  Table table("covariance");
  if (parts.empty()) return table;
  for (const Cell& cell : parts.front().key) table.columns.push_back(number_column(std::string(cell.column), {}));
  Column term = text_column("term", {}, parts.front().terms);
  Column versus = text_column("versus", {}, parts.front().terms);
  Column covariance = number_column("covariance", {});
  for (const Covariance& part : parts) {
    for (std::size_t i = 0; i < part.terms.size(); ++i) {
      for (std::size_t j = 0; j < part.terms.size(); ++j) {
        term.codes.push_back(static_cast<std::int32_t>(i));
        versus.codes.push_back(static_cast<std::int32_t>(j));
        covariance.numbers.push_back(part.values(i, j));
      }
    }
    for (std::size_t k = 0; k < part.key.size(); ++k) table.columns[k].numbers.resize(term.size(), part.key[k].number);
  }
  table.columns.insert(table.columns.end(), {term, versus, covariance});
  return table;
}

}  // namespace prognosa
