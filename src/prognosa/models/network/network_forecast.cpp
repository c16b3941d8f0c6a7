#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/models/network/network_model.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

/// The log of a survival must exist.
constexpr double least_survival = 1e-300;

class NetworkForecast final : public Forecast {
 public:
  NetworkForecast(const NetworkModel& model, const ForecastRequest& request)
      : Forecast(request),
        model_(model),
        anchors_(model.traits(), request.points, notes),
        knots_(request.points.size(), model.intervals.size() + 1) {
    const Design design = model.predictors.design(request, anchors_.snapshots, notes);
    if (model.traits().updates()) model.predictors.note_unseen_times(request, notes);
    for (std::size_t k = 0; k <= model.intervals.size(); ++k) clock_.push_back(clock(model.intervals.start(k)));
    design.for_each_block([&](IndexRange rows, const Matrix& columns) {
      Matrix outputs =
          mean_outputs(model.inputs_of(columns, std::span(anchors_.snapshots.at).subspan(rows.begin, rows.size())));
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::span<double> own = outputs.row(i).first(outputs.cols());
        if (notes.refused(rows.begin + i)) continue;
        model.is_cox() ? set_hazards(own, knots_.row(rows.begin + i)) : set_survival(own, knots_.row(rows.begin + i));
      }
    });
  }

  double hazard(std::size_t row, double horizon) const override {
    const double elapsed = anchors_.elapsed[row];
    const double before = value_at(row, place_of(elapsed));
    const double after = value_at(row, place_of(elapsed + horizon));
    return model_.is_cox() ? after - before : std::log(before / after);
  }

  void hazards(std::span<const Row> rows, std::span<const double> horizons, double* out) const override {
    boost::unordered_flat_map<double, std::vector<Place>> known;
    for (const Row row : rows) {
      const std::span<double> own(std::exchange(out, out + horizons.size()), horizons.size());
      if (notes.refused(row)) continue;
      const double elapsed = anchors_.elapsed[row];
      std::vector<Place>& places = known[elapsed];
      for (const double horizon : horizons.subspan(places.size())) places.push_back(place_of(elapsed + horizon));
      const double before = value_at(row, place_of(elapsed));
      std::ranges::transform(places, own.begin(), [&](const Place& place) { return value_at(row, place); });
      if (model_.is_cox()) {
        for (double& value : own) value -= before;
      } else {
        for (double& value : own) value = before / value;
        log_in_place(own);
      }
    }
  }

  double reach(std::size_t row) const override { return model_.follow_up - anchors_.elapsed[row]; }
  std::string uncovered_note() const override { return "the horizon is past the longest follow-up in training"; }

  std::vector<double> steps(std::size_t row, double until) const override {
    std::vector<double> horizons;
    model_.baseline.append_steps(anchors_.elapsed[row], until, horizons);
    return horizons;
  }

 private:
  /// A time as an interval, and the share of it that is still to come.
  struct Place {
    std::size_t interval;
    double left;
  };

  /// What the knots are linear in.
  double clock(double time) const { return model_.is_cox() ? model_.baseline(time) : time; }

  Place place_of(double time) const {
    const std::size_t k = model_.intervals.of(time);
    return {k, std::clamp((clock_[k + 1] - clock(time)) / (clock_[k + 1] - clock_[k]), 0.0, 1.0)};
  }

  double value_at(std::size_t row, const Place& place) const {
    const double end = knots_(row, place.interval + 1);
    return end + place.left * (knots_(row, place.interval) - end);
  }

  /// Log relative risks or survival, in a column for each interval.
  Matrix mean_outputs(const Matrix& x) const {
    std::vector<double> times(model_.intervals.size());
    for (std::size_t k = 0; k < times.size(); ++k) times[k] = model_.intervals.as_input(k);
    Matrix mean(x.rows(), times.size());
    for (const DenseNetwork& member : model_.members) {
      Matrix outputs = model_.kind == NetworkKind::cox_time ? member.apply_along(x, times) : member.apply(x);
      if (!model_.is_cox()) model_.to_survival(outputs);
      mean += outputs;
    }
    return mean *= 1 / static_cast<double>(model_.members.size());
  }

  void set_hazards(std::span<double> risks, std::span<double> knots) const {
    exp_in_place(risks);
    for (std::size_t k = 0; k < risks.size(); ++k) knots[k + 1] = knots[k] + risks[k] * (clock_[k + 1] - clock_[k]);
  }

  void set_survival(std::span<double> survival, std::span<double> knots) const {
    knots[0] = 1;
    for (std::size_t k = 0; k < survival.size(); ++k) {
      if (!model_.corrections.empty()) {
        const Correction& correction = model_.corrections[k];
        survival[k] = 1 / (1 + std::exp(correction.intercept + correction.slope * log_odds_of_death(survival[k])));
      }
      knots[k + 1] = std::clamp(survival[k], least_survival, knots[k]);
    }
  }

  const NetworkModel& model_;
  Anchors anchors_;
  std::vector<double> clock_;  ///< At 0 and each interval's end, like the next.
  Matrix knots_;               ///< By row: the cumulative hazard of a Cox kind, or else survival.
};

}  // namespace

std::unique_ptr<Forecast> NetworkModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<NetworkForecast>(*this, request);
}

}  // namespace prognosa
