#include "prognosa/models/boosted/boosted_model.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/stats/spline_curve.h"
#include "prognosa/stats/tree_shapley.h"

namespace prognosa {
namespace {

class BoostedForecast final : public FixedHorizonForecast {
 public:
  BoostedForecast(const BoostedModel& model, const ForecastRequest& request)
      : FixedHorizonForecast(model.traits(), request) {
    const FeatureRows x =
        model.features().of(model.predictors.design(request, anchors_.snapshots, notes), anchors_.snapshots.at);
    if (traits_.updates()) model.predictors.note_unseen_times(request, notes);
    for (const Forest& forest : model.forests) {
      for (double& sum : hazards_.emplace_back(sum_of_trees(forest.trees, x, all_rows(x.rows()))))
        sum = cumulative_hazard_of(Scale::odds, forest.intercept + sum);
    }
  }

 protected:
  double answer(std::size_t row, std::size_t k) const override { return hazards_[k][row]; }

 private:
  std::vector<std::vector<double>> hazards_;  ///< By target, then row.
};

/// A leaf is its value. A split is its feature, its right child, and either the levels that go left, or the greatest
/// value that does and whether a missing one does.
Json node_to_json(const TreeNode& node) {
  if (node.is_leaf()) return node.value;
  if (!node.levels.empty()) return Json::array({node.feature, node.right, node.levels});
  return Json::array({node.feature, node.right, node.value, node.missing_goes_left});
}

TreeNode node_from_json(const Json& json) {
  if (!json.is_array()) return {.value = json};
  TreeNode node{.feature = json.at(0), .right = json.at(1)};
  if (json.at(2).is_array()) {
    json.at(2).get_to(node.levels);
    require_intact(!node.levels.empty() && std::ranges::is_sorted(node.levels), "levels");
  } else {
    node.value = json.at(2);
    node.missing_goes_left = json.at(3);
  }
  return node;
}

Tree tree_from_json(const Json& json, std::size_t features) {
  require_intact(json.is_array() && !json.empty(), "trees");
  Tree tree;
  for (const Json& part : json) {
    const TreeNode& node = tree.emplace_back(node_from_json(part));
    require_intact(!part.is_array() || (node.feature >= 0 && std::cmp_less(node.feature, features) &&
                                        node.right > tree.size() && node.right < json.size()),
                   "trees");
  }
  return tree;
}

}  // namespace

std::unique_ptr<Forecast> BoostedModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<BoostedForecast>(*this, request);
}

std::optional<Breakdown> BoostedModel::breakdown(const ForecastRequest& request, double horizon) const {
  const auto k = target_for(request, horizon);
  if (!k) return std::nullopt;
  require_reference_patients(request);
  const TreeFeatures own = features();
  const Matrix by_feature =
      tree_shapley_values(forests[*k].trees, own.of(predictors.design(request, traits()), request.points.at));
  Breakdown parts{.scale = "log odds", .terms = own.terms()};
  if (traits().updates()) parts.terms.pop_back();  // the time, which is the same for all
  parts.terms.erase(std::ranges::unique(parts.terms).begin(), parts.terms.end());
  parts.values = Matrix(by_feature.rows(), parts.terms.size());
  for (std::size_t f = 0; f < own.size(); ++f) {
    const auto term = static_cast<std::size_t>(std::ranges::find(parts.terms, own.terms()[f]) - parts.terms.begin());
    for (std::size_t row = 0; term < parts.terms.size() && row < by_feature.rows(); ++row)
      parts.values(row, term) += by_feature(row, f);
  }
  return parts;
}

Json BoostedModel::to_json() const {
  Json json = shared_json();
  for (const Forest& forest : forests) {
    Json trees = Json::array();
    for (const Tree& tree : forest.trees) {
      Json& nodes = trees.emplace_back();
      for (const TreeNode& node : tree) nodes.push_back(node_to_json(node));
    }
    json["forests"].push_back({{"intercept", forest.intercept}, {"trees", std::move(trees)}});
  }
  return json;
}

std::shared_ptr<const Model> BoostedModel::from_json(const Json& json) {
  auto model =
      std::make_shared<BoostedModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  model->read_targets(json);
  const std::size_t features = model->features().size();
  for (const Json& saved : json.at("forests")) {
    Forest& forest = model->forests.emplace_back(Forest{saved.at("intercept")});
    for (const Json& tree : saved.at("trees").get_ref<const Json::array_t&>())
      forest.trees.push_back(tree_from_json(tree, features));
  }
  require_intact(features > 0 && model->forests.size() == model->targets().size(), "forests");
  return model;
}

}  // namespace prognosa
