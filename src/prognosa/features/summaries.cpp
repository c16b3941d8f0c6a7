#include "prognosa/features/summaries.h"

#include <algorithm>
#include <cmath>

namespace prognosa {
namespace {

struct Extremes {
  double least = infinity;
  double greatest = -infinity;

  Extremes operator+(const Extremes& b) const { return {std::min(least, b.least), std::max(greatest, b.greatest)}; }
};

/// Centred moments of value on time, which merge without cancellation (Chan, Golub and LeVeque 1979).
struct Moments {
  double count = 0;
  double time = 0;
  double value = 0;
  double time_time = 0;
  double time_value = 0;
  double value_value = 0;

  Moments operator+(const Moments& b) const {
    if (count == 0 || b.count == 0) return count == 0 ? b : *this;
    const double share = b.count / (count + b.count);
    const double dt = b.time - time;
    const double dv = b.value - value;
    return {count + b.count,
            time + dt * share,
            value + dv * share,
            time_time + b.time_time + dt * dt * count * share,
            time_value + b.time_value + dt * dv * count * share,
            value_value + b.value_value + dv * dv * count * share};
  }
};

/// The sum over a range of records that only moves forward, in constant time per record. It never subtracts, so it
/// serves extremes too: older records are held as sums to a split, and newer ones as one running sum.
template <class Total, class Make>
class SlidingTotal {
 public:
  explicit SlidingTotal(Make make) : make_(make) {}

  Total over(IndexRange range) {
    if (range.begin >= end_) {
      split_ = end_ = range.begin;
      newer_ = {};
    }
    for (; end_ < range.end; ++end_) newer_ = newer_ + make_(end_);
    if (range.begin > split_) {
      older_.clear();
      for (std::size_t i = end_; i-- > range.begin;)
        older_.push_back(older_.empty() ? make_(i) : make_(i) + older_.back());
      split_ = end_;
      newer_ = {};
    }
    return range.begin == split_ ? newer_ : older_[split_ - 1 - range.begin] + newer_;
  }

 private:
  Make make_;
  std::vector<Total> older_;  ///< Entry `k` is the sum of the `k + 1` records before the split.
  Total newer_{};
  std::size_t split_ = 0;
  std::size_t end_ = 0;
};

/// Calls `reduce(records in the window, s)` for each of the `rows` of `points`.
template <class Reduce>
void sweep(const Series& series, const Summary& summary, const Points& points, IndexRange rows, double* out,
           Reduce reduce) {
  IndexRange own = series.of_patient(points.patient[rows.begin]);
  IndexRange window{own.begin, own.begin};
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    const Row patient = points.patient[row];
    if (row > rows.begin && patient != points.patient[row - 1]) {
      while (own.end < series.patient.size() && series.patient[own.end] < patient) ++own.end;
      window = {own.end, own.end};
      while (own.end < series.patient.size() && series.patient[own.end] == patient) ++own.end;
    }
    const double s = summary.at_baseline ? 0 : points.at[row];
    while (window.end < own.end && series.time[window.end] <= s) ++window.end;
    while (window.begin < window.end && series.time[window.begin] < s - summary.window) ++window.begin;
    out[row] = reduce(window, s);
  }
}

/// The mean of the records in `window` that share the time of its first or last.
double value_at_end(const Series& series, IndexRange window, bool last) {
  if (window.size() == 0) return missing;
  const auto record = [&](std::size_t k) { return last ? window.end - 1 - k : window.begin + k; };
  double sum = series.value[record(0)];
  std::size_t count = 1;
  for (; count < window.size() && series.time[record(count)] == series.time[record(0)]; ++count) {
    sum += series.value[record(count)];
  }
  return count == 1 ? sum : sum / static_cast<double>(count);
}

double from_moments(const Moments& m, Statistic statistic) {
  if (m.count > 0 && !std::isfinite(m.value)) return infinity;  // an infinite record must not pass as a missing one
  if (statistic == Statistic::mean) return m.count > 0 ? m.value : missing;
  if (statistic == Statistic::sd) return m.count > 1 ? std::sqrt(m.value_value / (m.count - 1)) : missing;
  return m.time_time > 0 ? m.time_value / m.time_time : missing;
}

void summarise_rows(const Series& series, const Summary& summary, const Points& points, IndexRange rows, double* out) {
  const auto run = [&](auto reduce) { sweep(series, summary, points, rows, out, reduce); };
  const auto run_sliding = [&](auto make, auto finish) {
    SlidingTotal<decltype(make(0)), decltype(make)> total(make);
    run([&](IndexRange window, double) { return finish(total.over(window)); });
  };
  const Statistic statistic = summary.statistic;
  switch (statistic) {
    case Statistic::first:
    case Statistic::last:
      run([&](IndexRange window, double) { return value_at_end(series, window, statistic == Statistic::last); });
      break;
    case Statistic::count:
      run([](IndexRange window, double) { return static_cast<double>(window.size()); });
      break;
    case Statistic::since:
      run([&](IndexRange window, double s) { return window.size() == 0 ? missing : s - series.time[window.end - 1]; });
      break;
    case Statistic::bin:
      run_sliding(
          [&](std::size_t i) {
            return series.value[i] > summary.above && series.value[i] <= summary.up_to ? 1.0 : 0.0;
          },
          [](double count) { return count; });
      break;
    case Statistic::min:
    case Statistic::max:
      run_sliding([&](std::size_t i) { return Extremes{series.value[i], series.value[i]}; },
                  [&](const Extremes& e) {
                    if (e.least > e.greatest) return missing;
                    return statistic == Statistic::min ? e.least : e.greatest;
                  });
      break;
    case Statistic::mean:
    case Statistic::sd:
    case Statistic::slope:
      run_sliding([&](std::size_t i) { return Moments{1, series.time[i], series.value[i]}; },
                  [&](const Moments& m) { return from_moments(m, statistic); });
      break;
  }
}

}  // namespace

std::vector<double> summarise(const Series& series, const Summary& summary, const Points& points) {
  std::vector<double> values(points.size());
  // Blocks part between patients, so that a patient's rounding never depends on the others.
  const auto next_patient = [&](std::size_t row) {
    while (row > 0 && row < points.size() && points.patient[row] == points.patient[row - 1]) ++row;
    return row;
  };
  parallel_blocks(points.size(), 8192, [&](IndexRange block) {
    const IndexRange rows{next_patient(block.begin), next_patient(block.end)};
    if (rows.size() > 0) summarise_rows(series, summary, points, rows, values.data());
  });
  return values;
}

}  // namespace prognosa
