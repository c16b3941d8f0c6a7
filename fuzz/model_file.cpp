#include "prognosa/models/model_file.h"

#include "prognosa/models/prediction_tables.h"
#include "small_cohort.h"
#include "target.h"

void prognosa::fuzz(std::string_view input) {
  static const std::string path = scratch_file(".toml");  // which may hold a fitted model too
  write_files({{path, std::string(input)}});
  const SavedModel saved = read_model_file(path);
  const ModelTraits traits = saved.model->traits();
  const Cohort& cohort = small_cohort();
  const Points points = requested_points(cohort, all_rows(cohort.size()), {.grid = {0, 365}});
  const Context quiet;
  const Table table =
      PredictionTables(*saved.model, cohort, points, quiet)
          .risks(traits.horizons.empty() ? std::vector<double>{30, 1000} : traits.horizons, IntervalScale::log_log);
  for (const double risk : table.at("risk").numbers) require(!(risk < 0 || risk > 1));
}
