#include "prognosa/models/royston_parmar/royston_parmar_model.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {
namespace {

/// The linear predictor at `t` is `spline(log t) + tilt log t + shift`, where the covariates give the last two.
class RoystonParmarForecast final : public Forecast {
 public:
  RoystonParmarForecast(const RoystonParmarModel& model, const ForecastRequest& request)
      : Forecast(request),
        model_(model),
        gamma_(std::span(model.coefficients).first(model.knots.size())),
        varying_(varying_columns(model.predictors.encoding)),
        splines_{RisingSpline(model.knots, gamma_)} {
    Anchors anchors(model.traits(), request.points, notes);
    const Design design = model.predictors.design(request, anchors.snapshots, notes);
    elapsed_ = std::move(anchors.elapsed);
    const auto effects = std::span(model.coefficients).subspan(gamma_.size());
    shifts_ = design.linear_predictor(effects.first(design.columns.size()));
    if (!varying_.empty()) tilt_splines(design, effects.subspan(design.columns.size()));
    notes.refuse_where([&](Row row) { return !spline(row).starts_rising(); },
                       "with these values the survival curve would rise from its start");
    if (request.purpose == Purpose::predicting) x_ = design.matrix();
    note_late_times(model.traits(), request.points, notes);
  }

  double hazard(std::size_t row, double horizon) const override {
    return std::max(0.0, hazard_by(row, elapsed_[row] + horizon) - hazard_by(row, elapsed_[row]));
  }

  /// Patients who have the same covariates share a curve, and without varying effects all share the spline.
  void hazards(std::span<const Row> rows, std::span<const double> horizons, double* out) const override {
    if (!varying_.empty()) {
      Forecast::hazards(rows, horizons, out);
      return;
    }
    boost::unordered_flat_map<double, std::vector<double>> spline_values;
    boost::unordered_flat_map<std::pair<double, double>, const double*> done;
    for (std::size_t i = 0; i < rows.size(); ++i, out += horizons.size()) {
      const Row row = rows[i];
      if (notes.refused(row)) continue;
      if (const auto [twin, is_new] = done.try_emplace({elapsed_[row], shifts_[row]}, out); !is_new) {
        std::copy_n(twin->second, horizons.size(), out);
        continue;
      }
      std::vector<double>& values = spline_values[elapsed_[row]];
      for (const double horizon : horizons.subspan(values.size()))
        values.push_back(spline(row)(std::log(elapsed_[row] + horizon)));
      const double so_far = hazard_by(row, elapsed_[row]);
      for (std::size_t h = 0; h < horizons.size(); ++h) {
        out[h] = std::max(0.0, cumulative_hazard_of(model_.scale, values[h] + shifts_[row]) - so_far);
      }
    }
  }

  double reach(std::size_t row) const override { return model_.window - elapsed_[row]; }
  double observed_reach(std::size_t row) const override { return model_.follow_up - elapsed_[row]; }
  std::string uncovered_note() const override { return "the horizon is past the window"; }

  /// From time 0 the interval is that of the linear predictor, which `flexsurv` approaches by simulation.
  HazardInterval interval(std::size_t row, double horizon, IntervalScale /*scale*/) const override {
    if (model_.variance.rows() == 0) return {};
    if (elapsed_[row] > 0) return Forecast::interval(row, horizon, IntervalScale::log_log);
    const std::vector<double> z = regressors(row, horizon);
    const double eta = dot(z, model_.coefficients);
    const double margin = z95 * std::sqrt(quadratic_form(model_.variance, z));
    return {cumulative_hazard_of(model_.scale, eta - margin), cumulative_hazard_of(model_.scale, eta + margin)};
  }

  double hazard_variance(std::size_t row, double horizon) const override {
    std::vector<double> gradient(model_.coefficients.size());
    for (const auto& [time, sign] : {std::pair(elapsed_[row] + horizon, 1.0), std::pair(elapsed_[row], -1.0)}) {
      const std::vector<double> z = regressors(row, time);
      const double slope = sign * hazard_slope_of(model_.scale, dot(z, model_.coefficients));
      for (std::size_t j = 0; j < z.size(); ++j) gradient[j] += slope * z[j];
    }
    return quadratic_form(model_.variance, gradient);
  }

 private:
  void tilt_splines(const Design& design, std::span<const double> effects) {
    std::vector<double> by_column(design.columns.size());
    for (std::size_t v = 0; v < varying_.size(); ++v) by_column[varying_[v]] = effects[v];
    splines_.clear();
    for (const double tilt : design.linear_predictor(by_column)) splines_.emplace_back(model_.knots, gamma_, tilt);
  }

  const RisingSpline& spline(std::size_t row) const { return splines_[varying_.empty() ? 0 : row]; }

  double hazard_by(std::size_t row, double time) const {
    return time == 0 ? 0 : cumulative_hazard_of(model_.scale, spline(row)(std::log(time)) + shifts_[row]);
  }

  /// What the coefficients multiply.
  std::vector<double> regressors(std::size_t row, double time) const {
    const double u = spline(row).highest_by(std::log(time));
    std::vector<double> z(gamma_.size());
    spline_basis(model_.knots, u, z);
    z.insert(z.end(), x_.row(row).begin(), x_.row(row).begin() + static_cast<std::ptrdiff_t>(x_.cols()));
    for (const std::size_t column : varying_) z.push_back(x_(row, column) * u);
    return z;
  }

  const RoystonParmarModel& model_;
  std::span<const double> gamma_;
  std::vector<std::size_t> varying_;
  std::vector<RisingSpline> splines_;  ///< One, or with varying effects one a row.
  std::vector<double> shifts_;
  std::vector<double> elapsed_;
  Matrix x_;
};

}  // namespace

std::vector<std::size_t> varying_columns(const Encoding& encoding) {
  std::vector<std::size_t> varying;
  for (std::size_t j = 0; j < encoding.columns().size(); ++j) {
    if (encoding.terms().formula().terms[encoding.columns()[j].term].varying) varying.push_back(j);
  }
  return varying;
}

std::vector<std::string> coefficient_names(const Encoding& encoding, std::size_t knots) {
  std::vector<std::string> names;
  for (std::size_t k = 0; k < knots; ++k) names.push_back(fmt::format("gamma{}", k));
  std::ranges::copy(encoding.column_names(), std::back_inserter(names));
  for (const std::size_t j : varying_columns(encoding)) names.push_back(encoding.columns()[j].name + ":log(time)");
  return names;
}

std::unique_ptr<Forecast> RoystonParmarModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<RoystonParmarForecast>(*this, request);
}

std::optional<Breakdown> RoystonParmarModel::breakdown(const ForecastRequest& request, double horizon) const {
  const double elapsed = traits().updates() ? 0 : request.points.at.front() - fitted_at.grid.front();
  std::vector<double> effects(coefficients.begin() + std::ssize(knots), coefficients.end());
  std::size_t tilt = predictors.encoding.columns().size();
  for (const std::size_t column : varying_columns(predictors.encoding))
    effects[column] += effects[tilt++] * std::log(elapsed + horizon);
  constexpr std::array names{"log hazard", "log odds", "probit"};
  return predictors.linear_breakdown(names.at(static_cast<std::size_t>(scale)),
                                     predictors.design(request, traits()).matrix(),
                                     [&](Row, std::size_t j) { return effects[j]; });
}

Json RoystonParmarModel::to_json() const {
  return {{"predictors", predictors.to_json()},
          {"at", times_to_json(fitted_at)},
          {"scale", name_of(scale)},
          {"log_knots", knots},
          {"coefficients", coefficients},
          {"variance", matrix_to_json(variance)},
          {"window", window},
          {"follow_up", follow_up}};
}

std::shared_ptr<const Model> RoystonParmarModel::from_json(const Json& json) {
  auto model = std::make_shared<RoystonParmarModel>(Predictors::from_json(json.at("predictors")),
                                                    times_from_json(json.at("at")));
  const Encoding& encoding = model->predictors.encoding;
  model->scale = parse_scale(json.at("scale").get<std::string>());
  model->knots = json.at("log_knots").get<std::vector<double>>();
  require_intact(are_spline_knots(model->knots), "knots");
  const std::size_t size = model->knots.size() + encoding.columns().size() + varying_columns(encoding).size();
  model->coefficients = list_of_size<double>(json, "coefficients", size);
  model->variance = square_matrix_or_none(json.at("variance"), size);
  model->window = number_or(json.at("window"), infinity);
  model->follow_up = number_or(json.at("follow_up"), infinity);
  return model;
}

}  // namespace prognosa
