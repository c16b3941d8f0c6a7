#include "prognosa/features/summaries.h"

#include <cmath>
#include <numeric>

#include "support/support.h"

namespace prognosa {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double covariance_sum(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - mean_of(a)) * (b[i] - mean_of(b));
  return sum;
}

double slow_summary(const Series& series, const Summary& summary, Row patient, double s) {
  s = summary.at_baseline ? 0 : s;
  const auto rows = rows_where(series.time.size(), [&](Row i) {
    return series.patient[i] == patient && series.time[i] <= s && series.time[i] >= s - summary.window;
  });
  const std::vector<double> times = take(series.time, rows);
  const std::vector<double> values = take(series.value, rows);
  const auto count = static_cast<double>(rows.size());
  const auto mean_at = [&](double time) {
    return mean_of(take(values, rows_where(times.size(), [&](Row i) { return times[i] == time; })));
  };
  const auto in_bin = [&](double value) { return value > summary.above && value <= summary.up_to; };
  if (summary.statistic == Statistic::count) return count;
  if (summary.statistic == Statistic::bin) return static_cast<double>(std::ranges::count_if(values, in_bin));
  if (rows.empty()) return missing;
  switch (summary.statistic) {
    case Statistic::last:
      return mean_at(times.back());
    case Statistic::first:
      return mean_at(times.front());
    case Statistic::min:
      return std::ranges::min(values);
    case Statistic::max:
      return std::ranges::max(values);
    case Statistic::mean:
      return mean_of(values);
    case Statistic::sd:
      return std::sqrt(covariance_sum(values, values) / (count - 1));
    case Statistic::slope:
      return covariance_sum(times, values) / covariance_sum(times, times);
    default:
      return s - times.back();
  }
}

TEST(Summaries, MatchTheirDefinitions) {
  for_random_cases(100, [](Random& random) {
    Series series;
    Points points;
    for (Row patient = 0; patient < 6; ++patient) {
      for (int day = -4; day < 12; ++day) {
        for (std::size_t copies = random.below(4) * random.below(2) * (patient % 3); copies > 0; --copies) {
          series.patient.push_back(patient);
          series.time.push_back(day);
          series.value.push_back(static_cast<double>(random.below(9)));
        }
        if (day < 0 || random.below(3) > 0) continue;
        points.patient.push_back(patient);
        points.at.push_back(day);
      }
    }
    const Summary summary{.statistic = static_cast<Statistic>(random.below(10)),
                          .window = random.below(4) == 0 ? infinity : static_cast<double>(random.below(8)),
                          .at_baseline = random.below(6) == 0,
                          .above = 2,
                          .up_to = 5};
    const std::vector<double> values = summarise(series, summary, points);
    for (std::size_t i = 0; i < values.size(); ++i) {
      expect_close(values[i], slow_summary(series, summary, points.patient[i], points.at[i]));
    }
  });
}

}  // namespace
}  // namespace prognosa
