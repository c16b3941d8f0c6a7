#include "prognosa/models/risks.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/features/snapshot_table.h"

namespace prognosa {

std::vector<double> cumulative_hazards_of(const Forecast& forecast, std::span<const double> horizons) {
  const std::size_t rows = forecast.notes.column().size();
  std::vector<double> hazards(rows * horizons.size(), missing);
  parallel_blocks(rows, 2048, [&](IndexRange block) {
    for (std::size_t row = block.begin; row < block.end; ++row) {
      if (forecast.notes.refused(row)) continue;
      const std::span<double> own = std::span(hazards).subspan(row * horizons.size(), horizons.size());
      forecast.cumulative_hazards(row, horizons, own);
      for (std::size_t h = 0; h < own.size(); ++h) {
        if (!forecast.covers(row, horizons[h])) own[h] = missing;
      }
    }
  });
  return hazards;
}

std::vector<double> to_risks(std::span<const double> hazards) {
  std::vector<double> risks(hazards.size());
  parallel_blocks(risks.size(), 8192, [&](IndexRange block) {
    for (std::size_t i = block.begin; i < block.end; ++i) risks[i] = -std::expm1(-hazards[i]);
  });
  return risks;
}

Table predictions_table(const Model& model, const Cohort& cohort, const Points& points,
                        std::span<const double> horizons, const Context& context) {
  const auto forecast = model.forecast({cohort, points, Purpose::predicting, context});
  std::vector<double> risks = to_risks(cumulative_hazards_of(*forecast, horizons));
  std::vector<Row> point_of(risks.size());
  std::vector<double> horizon_of(risks.size());
  for (std::size_t i = 0; i < risks.size(); ++i) {
    point_of[i] = static_cast<Row>(i / horizons.size());
    horizon_of[i] = horizons[i % horizons.size()];
  }
  Column notes = take(forecast->notes.column(), point_of);
  const auto uncovered = static_cast<std::int32_t>(notes.levels.size());
  notes.levels.insert(notes.levels.end(),
                      {forecast->uncovered_note(), "the risk is 0 only because no training patient died in this span"});
  std::size_t without_risk = 0;
  for (std::size_t i = 0; i < risks.size(); ++i) {
    if (risks[i] == 0) notes.codes[i] = uncovered + 1;
    if (!is_missing(risks[i])) continue;
    ++without_risk;
    if (!forecast->notes.refused(point_of[i])) notes.codes[i] = uncovered;
  }
  if (without_risk > 0) {
    context.warn("{} of {} have no risk. Each one's note says why.", with_thousands(without_risk),
                 count_of(risks.size(), "row"));
  }
  Table table = point_columns("predictions", cohort, take(points, point_of));
  table.columns.push_back(number_column("horizon", std::move(horizon_of)));
  table.columns.push_back(number_column("risk", std::move(risks)));
  table.columns.push_back(std::move(notes));
  return table;
}

}  // namespace prognosa
