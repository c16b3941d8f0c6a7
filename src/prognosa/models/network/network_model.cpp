#include "prognosa/models/network/network_model.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/models/hazard_parameters.h"
#include "prognosa/models/network/losses.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {

std::size_t NetworkModel::inputs() const {
  return predictors.encoding.columns().size() + (traits().updates() ? 1 : 0) + (kind == NetworkKind::cox_time ? 1 : 0);
}

Matrix NetworkModel::inputs_of(const Matrix& columns, std::span<const double> at) const {
  Matrix x(at.size(), inputs());
  for (std::size_t row = 0; row < x.rows(); ++row) {
    std::ranges::transform(columns.row(row).first(columns.cols()), scales, x.row(row).begin(), std::multiplies());
    if (scales.size() > columns.cols()) x(row, columns.cols()) = (at[row] - usual_at) * scales.back();
  }
  return x;
}

void NetworkModel::to_survival(Matrix& outputs) const {
  const std::vector<double> beyond = kind == NetworkKind::deephit ? to_deephit_chances(outputs) : std::vector<double>();
  for (std::size_t row = 0; row < outputs.rows(); ++row) {
    const std::span<double> own = outputs.row(row).first(outputs.cols());
    if (kind == NetworkKind::deephit) {
      double alive = beyond[row];
      for (std::size_t k = own.size(); k-- > 0;) alive += std::exchange(own[k], alive);
    } else {
      exp_in_place(own);
      double alive = 1;
      for (double& odds : own) odds = alive /= 1 + odds;
    }
  }
}

Json NetworkModel::to_json() const {
  Json json{{"predictors", predictors.to_json()},
            {"at", times_to_json(fitted_at)},
            {"kind", name_of(kind)},
            {"scales", scales},
            {"usual_at", usual_at},
            {"follow_up", follow_up},
            {"intervals", intervals.ends},
            {"baseline", hazard_to_json(baseline)},
            {"corrections", Json::array()},
            {"members", Json::array()}};
  for (const Correction& correction : corrections)
    json["corrections"].push_back({{"intercept", correction.intercept}, {"slope", correction.slope}});
  for (const DenseNetwork& member : members) json["members"].push_back(member.to_json());
  return json;
}

std::shared_ptr<const Model> NetworkModel::from_json(const Json& json) {
  auto model =
      std::make_shared<NetworkModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  std::vector<std::string> kinds;
  for (const NetworkKind kind : network_kinds) kinds.emplace_back(name_of(kind));
  model->kind = network_kinds.at(value::choose(json.at("kind").get<std::string>(), kinds));
  model->scales =
      list_of_size<double>(json, "scales", model->inputs() - (model->kind == NetworkKind::cox_time ? 1 : 0));
  model->usual_at = json.at("usual_at");
  model->follow_up = json.at("follow_up");
  const std::vector<double>& ends = json.at("intervals").get_to(model->intervals.ends);
  require_intact(!ends.empty() && ends.front() > 0 &&
                     std::ranges::adjacent_find(ends, std::greater_equal()) == ends.end() &&
                     (model->kind != NetworkKind::deepsurv || ends.size() == 1),
                 "intervals");
  model->baseline = hazard_from_json(json.at("baseline"));
  for (const Json& saved : json.at("corrections"))
    model->corrections.push_back({saved.at("intercept"), saved.at("slope")});
  require_intact(model->corrections.empty() || model->corrections.size() == ends.size(), "corrections");
  for (const Json& member : json.at("members"))
    model->members.push_back(DenseNetwork::from_json(member, model->inputs(), model->is_cox() ? 1 : ends.size()));
  require_intact(!model->members.empty() && !model->scales.empty(), "members");
  return model;
}

}  // namespace prognosa
