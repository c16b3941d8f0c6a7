#include "prognosa/models/panel/panel_tables.h"

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

void add_search_tables(PanelSearch& search, const CandidateLabs& labs, std::span<const double> horizons,
                       std::size_t size, std::size_t top, Results& results) {
  const auto cells = [&](const RankedPanel& ranked) {
    return Cells{{"terms", labs.text(ranked.panel)}, {"auc", ranked.score.auc}, {"snapshots", ranked.score.snapshots}};
  };
  const auto lists = search.best(size, top);
  for (std::size_t h = 0; h < horizons.size(); ++h) {
    for (std::size_t place = 0; place < lists[h].size(); ++place) {
      results.table("panels").add_row({{"horizon", horizons[h]}, {"rank", place + 1}}, cells(lists[h][place]));
    }
  }
  for (std::size_t smaller = 1; smaller <= size; ++smaller) {
    const auto best = search.best(smaller, 1);
    for (std::size_t h = 0; h < horizons.size(); ++h) {
      for (const RankedPanel& ranked : best[h])
        results.table("sizes").add_row({{"size", smaller}, {"horizon", horizons[h]}}, cells(ranked));
    }
  }
}

Table choice_table(const PanelChoice& choice, const CandidateLabs& labs) {
  Table table("choice");
  for (std::size_t c = 0; c < choice.contenders.size(); ++c) {
    const Contender& contender = choice.contenders[c];
    table.add_row({{"terms", labs.text(contender.panel)},
                   {"mean_rank", contender.mean_rank},
                   {"auc", contender.auc},
                   {"leader_auc", contender.leader_auc},
                   {"snapshots", contender.common_snapshots},
                   {"chosen", c == choice.chosen ? "yes" : "no"}});
  }
  return table;
}

Table equations_table(const LogisticModel& saved, const LogisticModel& balanced) {
  Table table("coefficients");
  const std::vector<std::string> names = saved.predictors.encoding.column_names();
  for (std::size_t h = 0; h < saved.horizons.size(); ++h) {
    for (std::size_t j = 0; j <= names.size(); ++j) {
      const auto of = [&](const LogisticModel& model) {
        const std::vector<double>& coefficients = model.equations[h].coefficients;
        return j == 0 ? dot(model.intercept_weights(), coefficients) : coefficients[j];
      };
      table.add_row({{"horizon", saved.horizons[h]},
                     {"term", j == 0 ? "(intercept)" : names[j - 1]},
                     {"estimate", of(saved)},
                     {"balanced", saved.is_score ? missing : of(balanced)}});
    }
  }
  return table;
}

}  // namespace prognosa
