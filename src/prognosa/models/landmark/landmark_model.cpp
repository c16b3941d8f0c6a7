#include "prognosa/models/landmark/landmark_model.h"

#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {
namespace {

/// The hazard within `h` of `s` is the sum over periods of `exp(x b(s)) H0(h)`, where `H0` is the period's baseline at
/// the latest landmark.
class LandmarkForecast final : public Forecast {
 public:
  LandmarkForecast(const LandmarkModel& model, const ForecastRequest& request)
      : Forecast(request),
        model_(model),
        periods_(model.periods.size()),
        strata_(request.points.size()),
        relative_risks_(request.points.size() * periods_),
        x_(request.purpose == Purpose::predicting ? request.points.size() : 0, model.layout.size()) {
    Anchors anchors(model.traits(), request.points, notes);
    const std::vector<double>& at = anchors.snapshots.at;
    const double last = model.landmarks.starts.back();
    notes.refuse_where([&](Row row) { return at[row] > last + model.landmarks.spacing; },
                       fmt::format("the time is too far past the last landmark, {}", format_duration(last)));
    const Design design = model.predictors.design(request, anchors.snapshots, notes);
    design.for_each_block([&](IndexRange rows, const Matrix& x) { weigh(rows, x, at); });
    notes.refuse_where([&](Row row) { return model.follow_up[strata_[row]] == 0; },
                       "no training patient died after this landmark");
    elapsed_ = std::move(anchors.elapsed);
  }

  double hazard(std::size_t row, double horizon) const override {
    const double elapsed = elapsed_[row];
    const double within = hazard_by(row, elapsed + horizon) - (elapsed == 0 ? 0 : hazard_by(row, elapsed));
    if (within > 0) return within;
    // A landmark that saw no death within the horizon does not make the risk 0: its next step is spread over the wait.
    const double next = next_step(row);
    return is_missing(next) ? missing : (hazard_by(row, next) - hazard_by(row, elapsed)) * horizon / (next - elapsed);
  }

  double reach(std::size_t row) const override { return model_.follow_up[strata_[row]] - elapsed_[row]; }

  /// A landmark's periods hold different deaths, so their baselines' own variances add up.
  double hazard_variance(std::size_t row, double horizon) const override {
    if (model_.variance.rows() == 0) return missing;
    const double elapsed = elapsed_[row];
    const double next = next_step(row);
    const double until = std::max(next, elapsed + horizon);
    const double share = std::min(1.0, horizon / (next - elapsed));
    const std::size_t size = model_.layout.size();
    std::vector<double> gradient;
    double variance = 0;
    for (std::size_t p = 0; p < periods_ && model_.periods[p].start < until; ++p) {
      const Baseline& own = model_.periods[p].parameters.baselines[strata_[row]];
      const double scale = share * relative_risks_[row * periods_ + p];
      variance += scale * scale * own.own_variance(elapsed, until);
      gradient.resize((p + 1) * size);
      const std::span<double> part = std::span(gradient).last(size);
      own.add_gradient(elapsed, until, x_.row(row), part);
      for (double& slope : part) slope *= scale;
    }
    for (std::size_t j = 0; j < gradient.size(); ++j) variance += gradient[j] * dot(gradient, model_.variance.row(j));
    return variance;
  }

  std::vector<double> steps(std::size_t row, double until) const override {
    std::vector<double> horizons;
    for (std::size_t p = 0; p < periods_; ++p) baseline(row, p).append_steps(elapsed_[row], until, horizons);
    return horizons;
  }

  std::string uncovered_note() const override {
    return "the horizon is past the window, or past the longest follow-up from this landmark";
  }

 private:
  void weigh(IndexRange rows, const Matrix& x, std::span<const double> at) {
    const EffectLayout& layout = model_.layout;
    Matrix expanded(rows.size(), layout.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      strata_[rows.begin + i] = static_cast<Row>(model_.landmarks.stratum_of(at[rows.begin + i]));
      layout.expand(x.row(i), at[rows.begin + i], expanded.row(i));
    }
    if (x_.rows() > 0) std::copy_n(expanded.row(0).data(), rows.size() * expanded.stride(), x_.row(rows.begin).data());
    std::vector<double> coefficients(expanded.stride());
    std::vector<double> risks(rows.size());
    for (std::size_t p = 0; p < periods_; ++p) {
      std::ranges::copy(model_.periods[p].parameters.coefficients, coefficients.begin());
      multiply_rows(expanded.block(), coefficients.data(), risks.data());
      exp_in_place(risks);
      for (std::size_t i = 0; i < rows.size(); ++i) relative_risks_[(rows.begin + i) * periods_ + p] = risks[i];
    }
  }

  const CumulativeHazard& baseline(std::size_t row, std::size_t period) const {
    return model_.periods[period].parameters.baselines[strata_[row]].hazard;
  }

  double hazard_by(std::size_t row, double time) const {
    double hazard = 0;
    for (std::size_t p = 0; p < periods_ && model_.periods[p].start < time; ++p) {
      hazard += relative_risks_[row * periods_ + p] * baseline(row, p)(time);
    }
    return hazard;
  }

  /// The time of the first step after the row's own.
  double next_step(std::size_t row) const {
    for (std::size_t p = 0; p < periods_; ++p) {
      const CumulativeHazard& hazard = baseline(row, p);
      if (const std::size_t next = hazard.steps_by(elapsed_[row]); next < hazard.times.size())
        return hazard.times[next];
    }
    return missing;
  }

  const LandmarkModel& model_;
  std::size_t periods_;
  std::vector<Row> strata_;
  std::vector<double> relative_risks_;  ///< By row, then period.
  std::vector<double> elapsed_;
  Matrix x_;  ///< What the coefficients multiply. Kept only for intervals.
};

Landmarks landmarks_from_json(const Json& json) {
  Times times = times_from_json(json.at("at"));
  if (times.kind == Times::Kind::grid) return Landmarks::on_grid(std::move(times.grid));
  require_intact(json.at("stratum_width") > 0 && json.at("until") > 0, "strata");
  return Landmarks::at_visits(json.at("stratum_width"), json.at("until"));
}

}  // namespace

std::unique_ptr<Forecast> LandmarkModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<LandmarkForecast>(*this, request);
}

Json LandmarkModel::to_json() const {
  Json json{{"predictors", predictors.to_json()},
            {"at", times_to_json(landmarks.times)},
            {"basis_size", layout.basis.size},
            {"follow_up", follow_up},
            {"variance", matrix_to_json(variance)}};
  if (landmarks.has_visits()) json.update({{"stratum_width", landmarks.spacing}, {"until", landmarks.span_end}});
  for (const LandmarkPeriod& period : periods) {
    json["periods"].emplace_back(Json{{"start", period.start}})["parameters"] = period.parameters.to_json();
  }
  return json;
}

std::shared_ptr<const Model> LandmarkModel::from_json(const Json& json) {
  require_intact(json.at("basis_size") >= 2 && json.at("basis_size") <= EffectLayout::largest_basis, "basis functions");
  auto model = std::make_shared<LandmarkModel>(Predictors::from_json(json.at("predictors")), landmarks_from_json(json),
                                               json.at("basis_size"));
  const std::size_t strata = model->landmarks.starts.size();
  model->follow_up = list_of_size<double>(json, "follow_up", strata);
  for (const Json& period : json.at("periods")) {
    model->periods.push_back(
        {period.at("start"), HazardParameters::from_json(period.at("parameters"), model->layout.size(), strata)});
  }
  require_intact(!model->periods.empty() && std::ranges::is_sorted(model->periods, {}, &LandmarkPeriod::start),
                 "periods");
  model->variance = square_matrix_or_none(json.at("variance"), model->periods.size() * model->layout.size());
  require_intact(model->variance.rows() == 0 || std::ranges::none_of(model->periods,
                                                                     [](const LandmarkPeriod& period) {
                                                                       return period.parameters.variance.rows() == 0;
                                                                     }),
                 "variance");
  return model;
}

}  // namespace prognosa
