#include "prognosa/models/boosted/lightgbm.h"

#include <LightGBM/c_api.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <omp.h>

#include <algorithm>
#include <stdexcept>

#include "prognosa/base/text.h"

namespace prognosa::lightgbm {
namespace {

/// Calls LightGBM on the caller's share of the threads, and keeps it off standard output. Its own `num_threads` is a
/// global, so boosters that run side by side would race for it. OpenMP's count is each thread's own.
template <class... Wanted, class... Given>
void call(int (*function)(Wanted...), Given... arguments) {
  const int hosts = omp_get_max_threads();
  omp_set_num_threads(own_threads());
#pragma omp parallel
  LGBM_RegisterLogCallback([](const char*) {});
  const int status = function(arguments...);
  omp_set_num_threads(hosts);
  if (status != 0) throw std::runtime_error(fmt::format("LightGBM failed: {}", LGBM_GetLastError()));
}

/// For a function whose last argument receives what it makes.
template <class... Wanted, class... Given>
Handle make(int (*function)(Wanted...), int (*free)(void*), Given... arguments) {
  void* made = nullptr;
  call(function, arguments..., &made);
  return {made, free};
}

std::string text_of(const Parameters& parameters, std::size_t rows) {
  // Sorting a sample for the bins' edges is as slow as dozens of rounds, so the sample is no larger than they need.
  const std::int64_t sample =
      std::clamp<std::int64_t>(static_cast<std::int64_t>(rows) / 5, 50 * parameters.bins, 200'000);
  return fmt::format(
      "objective=binary metric=binary_logloss boost_from_average=false deterministic=true force_col_wise=true "
      "num_leaves={} max_bin={} min_data_in_leaf={} learning_rate={} feature_fraction={} lambda_l2={} "
      "min_data_per_group={} categorical_feature={} bin_construct_sample_cnt={} verbosity=-1",
      parameters.leaves, parameters.bins, parameters.least_in_leaf, parameters.learning_rate,
      parameters.feature_fraction, parameters.ridge, parameters.least_in_leaf, fmt::join(parameters.factors, ","),
      sample);
}

/// Adds a node of LightGBM's dump, and all below it, to the last tree.
void add_nodes(const nlohmann::json& dumped, GrownTrees& grown) {
  Tree& tree = grown.trees.back();
  if (!dumped.contains("split_feature")) {
    tree.push_back({.value = dumped.at("leaf_value")});
    return;
  }
  TreeNode node{.feature = dumped.at("split_feature")};
  if (const nlohmann::json& threshold = dumped.at("threshold"); threshold.is_string()) {
    for (const std::string_view level : split(threshold.get_ref<const std::string&>(), '|')) {
      if (const auto code = parse_number(level)) node.levels.push_back(static_cast<std::int32_t>(*code));
    }
  } else {
    node.value = threshold;
    // Where its sample had no missing value, LightGBM took one as 0: the mean, since features are centred.
    node.missing_goes_left =
        dumped.at("missing_type") == "NaN" ? dumped.at("default_left").get<bool>() : node.value >= 0;
  }
  grown.gains.at(static_cast<std::size_t>(node.feature)) += dumped.at("split_gain").get<double>();
  const std::size_t place = tree.size();
  tree.push_back(std::move(node));
  add_nodes(dumped.at("left_child"), grown);
  tree[place].right = static_cast<std::uint32_t>(tree.size());
  add_nodes(dumped.at("right_child"), grown);
}

}  // namespace

Bins::Bins(const FeatureRows& x, const Parameters& parameters)
    : parameters_(text_of(parameters, x.rows())),
      all_(make(LGBM_DatasetCreateFromMat, LGBM_DatasetFree, x.values.data(), C_API_DTYPE_FLOAT32,
                static_cast<std::int32_t>(x.rows()), static_cast<std::int32_t>(x.features), 1, parameters_.c_str(),
                nullptr)) {}

Handle Bins::subset(std::span<const Row> rows, const BinaryOutcomes& outcomes, double start) const {
  const std::vector<std::int32_t> indices(rows.begin(), rows.end());
  const auto count = static_cast<std::int32_t>(rows.size());
  Handle part = make(LGBM_DatasetGetSubset, LGBM_DatasetFree, all_.get(), indices.data(), count, parameters_.c_str());
  std::vector<float> labels;
  std::vector<float> weights;
  for (const Row row : rows) {
    labels.push_back(outcomes.happened[row]);
    weights.push_back(static_cast<float>(outcomes.weight[row]));
  }
  call(LGBM_DatasetSetField, part.get(), "label", labels.data(), count, C_API_DTYPE_FLOAT32);
  call(LGBM_DatasetSetField, part.get(), "weight", weights.data(), count, C_API_DTYPE_FLOAT32);
  call(LGBM_DatasetSetField, part.get(), "init_score", std::vector(rows.size(), start).data(), count,
       C_API_DTYPE_FLOAT64);
  return part;
}

Booster::Booster(const Bins& bins, std::span<const Row> training, std::span<const Row> held_out,
                 const BinaryOutcomes& outcomes, double start, std::uint32_t seed)
    : training_(bins.subset(training, outcomes, start)),
      held_out_(held_out.empty() ? Handle(nullptr, LGBM_DatasetFree) : bins.subset(held_out, outcomes, start)),
      booster_(make(LGBM_BoosterCreate, LGBM_BoosterFree, training_.get(),
                    fmt::format("{} feature_fraction_seed={}", bins.parameters(), seed).c_str())) {
  if (held_out_) call(LGBM_BoosterAddValidData, booster_.get(), held_out_.get());
}

void Booster::add_round() {
  int is_empty = 0;
  call(LGBM_BoosterUpdateOneIter, booster_.get(), &is_empty);
  call(LGBM_BoosterGetCurrentIteration, booster_.get(), &trees_by_round_.emplace_back());
}

double Booster::held_out_loss() const {
  int count = 0;
  double loss = 0;
  call(LGBM_BoosterGetEval, booster_.get(), 1, &count, &loss);
  return loss;
}

GrownTrees Booster::first_rounds(std::size_t rounds) const {
  int features = 0;
  call(LGBM_BoosterGetNumFeature, booster_.get(), &features);
  GrownTrees grown{.gains = std::vector<double>(static_cast<std::size_t>(features))};
  const int trees = trees_by_round_.at(rounds);
  if (trees == 0) return grown;  // to LightGBM that would mean all
  std::string text;
  for (std::int64_t needed = std::int64_t{1} << 22U; needed > std::ssize(text);) {
    text.resize(static_cast<std::size_t>(needed));
    call(LGBM_BoosterDumpModel, booster_.get(), 0, trees, C_API_FEATURE_IMPORTANCE_GAIN, std::ssize(text), &needed,
         text.data());
  }
  const nlohmann::json dump = nlohmann::json::parse(text.c_str());
  for (const nlohmann::json& tree : dump.at("tree_info")) {
    grown.trees.emplace_back();
    add_nodes(tree.at("tree_structure"), grown);
  }
  return grown;
}

}  // namespace prognosa::lightgbm
