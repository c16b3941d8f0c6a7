#include "prognosa/evaluation/score_tables.h"

#include <algorithm>

#include "prognosa/evaluation/estimate_sums.h"
#include "prognosa/stats/bootstrap.h"

namespace prognosa {
namespace {

/// Where a row's numbers apply. An average has no time.
Cells key_of(const Scores& scores, Cells lead, bool has_time = true) {
  if (scores.group) lead.emplace_back("group", *scores.group);
  if (has_time) lead.emplace_back("at", scores.at);
  lead.emplace_back("horizon", scores.horizon);
  return lead;
}

/// Replicates that were shifted may pass the ends of a metric that is a share.
Cells estimate_cells(const Estimate& estimate, std::optional<Metric> metric) {
  BootstrapInterval interval =
      is_missing(estimate.value) ? BootstrapInterval() : percentile_interval(estimate.replicates);
  if (metric && is_share(*metric)) interval = {std::max(interval.lower, 0.0), std::min(interval.upper, 1.0)};
  Cells cells{{"estimate", estimate.value}, {"lower", interval.lower}, {"upper", interval.upper}};
  if (!metric) cells.emplace_back("p", interval.p);
  if (!is_missing(estimate.apparent)) cells.emplace_back("apparent", estimate.apparent);
  return cells;
}

class TableMaker {
 public:
  TableMaker(std::span<const Predictions> models, const ScoringPlan& plan) : models_(models), plan_(plan) {}

  /// Each subgroup and horizon, averaged over the times at which a metric exists for every model that can have it.
  std::vector<Scores> averages(std::span<const Scores> scores) const {
    std::vector<Scores> means;
    for (const Scores& first : scores) {
      if (first.at != scores.front().at) continue;
      Scores& mean = means.emplace_back(Scores{.group = first.group, .horizon = first.horizon});
      mean.models.resize(models_.size());
      for (std::size_t k = 0; k < plan_.metrics.size(); ++k) {
        std::vector<const Scores*> times;
        for (const Scores& other : scores) {
          if (other.group == first.group &&
              (other.horizon == first.horizon || (other.is_of_curves() && first.is_of_curves())) &&
              exists_for_all(other, k))
            times.push_back(&other);
        }
        for (std::size_t m = 0; m < models_.size(); ++m) mean.models[m].metrics.push_back(mean_over_times(times, m, k));
      }
    }
    return means;
  }

  Table metrics(std::string name, std::span<const Scores> all, bool has_time) const {
    Table table(std::move(name), {"model", "metric"});
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for (std::size_t k = 0; k < plan_.metrics.size(); ++k) {
        for (const Scores& scores : all) {
          if (!applies(m, k, scores)) continue;
          Cells cells = estimate_cells(scores.models[m].metrics[k], plan_.metrics[k]);
          if (has_time) cells.insert(cells.end(), {{"snapshots", scores.snapshots}, {"deaths", scores.deaths}});
          if (!has_time) cells.emplace_back("times", scores.models[m].metrics[k].times);
          cells.emplace_back("validation", models_[m].validation);
          table.add_row(key_of(scores, {{"model", models_[m].model}, {"metric", name_of(plan_.metrics[k])}}, has_time),
                        cells);
        }
      }
    }
    return table;
  }

  Table differences(std::string name, std::span<const Scores> all, bool has_time) const {
    Table table(std::move(name), {"model", "versus", "metric"});
    for (std::size_t m = 1; m < models_.size(); ++m) {
      for (std::size_t versus = 0; versus < m; ++versus) {
        for (std::size_t k = 0; k < plan_.metrics.size(); ++k) {
          const Cells lead{
              {"model", models_[m].model}, {"versus", models_[versus].model}, {"metric", name_of(plan_.metrics[k])}};
          for (const Scores& scores : all) {
            if (!applies(m, k, scores) || !applies(versus, k, scores)) continue;
            table.add_row(key_of(scores, lead, has_time),
                          estimate_cells(difference(scores.models[m].metrics[k], scores.models[versus].metrics[k]),
                                         std::nullopt));
          }
        }
      }
    }
    return table;
  }

  Table calibration(std::span<const Scores> all) const {
    return per_model("calibration", all, [](Table& table, const Cells& key, const ModelScores& model) {
      for (const CalibrationGroup& group : model.calibration.groups) {
        table.add_row(key, {{"tenth", group.tenth},
                            {"predicted", group.predicted},
                            {"observed", group.observed},
                            {"lower", group.lower},
                            {"upper", group.upper},
                            {"snapshots", group.rows},
                            {"deaths", group.deaths},
                            {"expected", group.expected}});
      }
    });
  }

  Table calibration_curves(std::span<const Scores> all) const {
    return per_model("calibration_curves", all, [](Table& table, const Cells& key, const ModelScores& model) {
      for (const CurvePoint& point : model.calibration_curve)
        table.add_row(key, {{"predicted", point.predicted}, {"observed", point.observed}});
    });
  }

  Table decision_curves(std::span<const Scores> all) const {
    return per_model("decision_curves", all, [](Table& table, const Cells& key, const ModelScores& model) {
      for (const auto& [threshold, decision] : model.decisions)
        table.add_row(key, {{"threshold", threshold},
                            {"net_benefit", decision.net_benefit},
                            {"flagged", decision.flagged},
                            {"found", decision.flagged * decision.ppv}});
    });
  }

  Table calibration_tests(std::span<const Scores> all) const {
    return per_model("calibration_tests", all, [](Table& table, const Cells& key, const ModelScores& model) {
      if (model.calibration.test.df > 0) table.add_row(key, model.calibration.test.cells());
    });
  }

  Table mean_risks(std::span<const Scores> all) const {
    Table table("mean_risks", {"model"});
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for (const Scores& scores : all) {
        if (models_[m].is_score || scores.is_of_curves()) continue;
        table.add_row(key_of(scores, {{"model", models_[m].model}}), {{"predicted", scores.models[m].mean_risk},
                                                                      {"observed", scores.observed.risk},
                                                                      {"lower", scores.observed.lower},
                                                                      {"upper", scores.observed.upper}});
      }
    }
    return table;
  }

  Table optimism(std::span<const Scores> all) const {
    Table table("optimism");
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for (std::size_t k = 0; k < plan_.metrics.size(); ++k) {
        for (const Scores& scores : all) {
          if (!applies(m, k, scores)) continue;
          const Estimate& estimate = scores.models[m].metrics[k];
          table.add_row(key_of(scores, {{"model", models_[m].model}, {"metric", name_of(plan_.metrics[k])}}),
                        {{"apparent", estimate.apparent},
                         {"optimism", estimate.apparent - estimate.value},
                         {"corrected", estimate.value}});
        }
      }
    }
    return table;
  }

  Table classification(std::span<const Scores> all) const {
    return per_model("classification", all, [&](Table& table, const Cells& key, const ModelScores& model) {
      for (std::size_t t = 0; t < plan_.thresholds.size(); ++t) {
        const Classification& c = model.classifications[t];
        table.add_row(key, {{"threshold", plan_.thresholds[t]},
                            {"sensitivity", c.sensitivity},
                            {"specificity", c.specificity},
                            {"ppv", c.ppv},
                            {"npv", c.npv},
                            {"accuracy", c.accuracy},
                            {"net_benefit", c.net_benefit},
                            {"flagged", c.flagged}});
      }
    });
  }

  Table roc(std::span<const Scores> all) const {
    return per_model("roc", all, [](Table& table, const Cells& key, const ModelScores& model) {
      for (const RocPoint& point : model.roc.points)
        table.add_row(key, {{"sensitivity", point.sensitivity}, {"specificity", point.specificity}});
    });
  }

  /// The balanced figures are as if half of the snapshots ended in death.
  Table cutoffs(std::span<const Scores> all) const {
    return per_model("cutoffs", all, [](Table& table, const Cells& key, const ModelScores& model) {
      const Classification& c = model.roc.at_cutoff;
      table.add_row(key, {{"cutoff", model.roc.cutoff},
                          {"sensitivity", c.sensitivity},
                          {"specificity", c.specificity},
                          {"ppv", c.ppv},
                          {"npv", c.npv},
                          {"accuracy", c.accuracy},
                          {"balanced_ppv", c.sensitivity / (c.sensitivity + 1 - c.specificity)},
                          {"balanced_npv", c.specificity / (c.specificity + 1 - c.sensitivity)},
                          {"balanced_accuracy", (c.sensitivity + c.specificity) / 2}});
    });
  }

 private:
  /// A score has only the metrics of discrimination.
  bool applies(std::size_t m, std::size_t k, const Scores& scores) const {
    const Metric metric = plan_.metrics[k];
    if (is_curve_metric(metric) != scores.is_of_curves()) return false;
    return scores.is_of_curves() ? models_[m].has_curves() : !models_[m].is_score || is_rank_metric(metric);
  }

  bool exists_for_all(const Scores& scores, std::size_t k) const {
    for (std::size_t m = 0; m < models_.size(); ++m) {
      if (applies(m, k, scores) && is_missing(scores.models[m].metrics[k].value)) return false;
    }
    return true;
  }

  template <class AddRows>
  Table per_model(std::string name, std::span<const Scores> all, AddRows add_rows) const {
    Table table(std::move(name), {"model"});
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for (const Scores& scores : all) {
        if (!scores.is_of_curves()) add_rows(table, key_of(scores, {{"model", models_[m].model}}), scores.models[m]);
      }
    }
    return table;
  }

  std::span<const Predictions> models_;
  const ScoringPlan& plan_;
};

}  // namespace

void add_score_tables(std::span<const Scores> scores, std::span<const Predictions> models, const ScoringPlan& plan,
                      Results& results) {
  const TableMaker make(models, plan);
  const bool has_several_times = scores.front().at < scores.back().at;
  const std::vector<Scores> averages = has_several_times ? make.averages(scores) : std::vector<Scores>();
  std::vector<std::function<Table()>> makers{[&] { return make.metrics("metrics", scores, true); },
                                             [&] { return make.differences("differences", scores, true); }};
  if (has_several_times) {
    makers.emplace_back([&] { return make.metrics("averages", averages, false); });
    makers.emplace_back([&] { return make.differences("average_differences", averages, false); });
  }
  makers.emplace_back([&] { return make.mean_risks(scores); });
  makers.emplace_back([&] { return make.calibration(scores); });
  makers.emplace_back([&] { return make.calibration_tests(scores); });
  if (!plan.thresholds.empty()) makers.emplace_back([&] { return make.classification(scores); });
  if (plan.for_report) {
    makers.emplace_back([&] { return make.calibration_curves(scores); });
    makers.emplace_back([&] { return make.decision_curves(scores); });
  }
  if (plan.roc) {
    makers.emplace_back([&] { return make.cutoffs(scores); });
    makers.emplace_back([&] { return make.roc(scores); });
  }
  std::vector<Table> tables(makers.size());
  parallel_for(makers.size(), [&](std::size_t t) { tables[t] = makers[t](); });
  std::ranges::move(tables, std::back_inserter(results.tables));
}

Table optimism_table(std::span<const Scores> corrected, std::span<const Predictions> models, const ScoringPlan& plan) {
  return TableMaker(models, plan).optimism(corrected);
}

}  // namespace prognosa
