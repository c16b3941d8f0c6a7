#include "prognosa/models/panel/lab_trends.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t stretches = 24;
constexpr std::size_t bands = 12;
constexpr std::size_t least_patients = 10;

Cells mean_cells(const std::vector<double>& values, const Points& points) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / count;
  double variance = 0;
  double of_patient = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    of_patient += (values[i] - mean) / count;
    if (i + 1 < values.size() && points.patient[i + 1] == points.patient[i]) continue;
    variance += of_patient * of_patient;
    of_patient = 0;
  }
  const double margin = z95 * std::sqrt(variance);
  return {
      {"estimate", mean}, {"lower", mean - margin}, {"upper", mean + margin}, {"patients", points.distinct_patients()}};
}

}  // namespace

void add_lab_trend(const std::string& label, const std::vector<double>& values, const Points& points,
                   const Outcomes& outcomes, double span, Results& results) {
  const std::vector<Row> rows = rows_where(values.size(), [&](Row row) {
    return outcomes.died[row] != 0 && outcomes.time[row] <= span && !is_missing(values[row]);
  });
  std::vector<double> sorted = take(values, rows);
  sort_values(sorted);
  const double lowest = quantile(sorted, 0.02);
  const double height = (quantile(sorted, 0.98) - lowest) / bands;
  const double width = span / stretches;
  std::vector<std::vector<Row>> by_stretch(stretches);
  for (const Row row : rows)
    by_stretch[std::min(static_cast<std::size_t>(outcomes.time[row] / width), stretches - 1)].push_back(row);
  for (std::size_t s = 0; s < stretches; ++s) {
    const Points own = take(points, by_stretch[s]);
    if (own.distinct_patients() < least_patients) continue;
    const Cells key{
        {"term", label}, {"from", static_cast<double>(s) * width}, {"to", static_cast<double>(s + 1) * width}};
    results.table("lab_means").add_row(key, mean_cells(take(values, by_stretch[s]), own));
    if (!(height > 0)) continue;
    std::array<double, bands> counts{};
    for (const Row row : by_stretch[s])
      ++counts[static_cast<std::size_t>(std::clamp((values[row] - lowest) / height, 0.0, bands - 1.0))];
    for (std::size_t band = 0; band < bands; ++band) {
      const double low = lowest + static_cast<double>(band) * height;
      results.table("lab_shares")
          .add_row(key, {{"low", low},
                         {"high", low + height},
                         {"share", counts[band] / static_cast<double>(own.size())},
                         {"visits", counts[band]}});
    }
  }
}

}  // namespace prognosa
