#include "prognosa/trajectories/trajectory_file.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/saved_file.h"
#include "prognosa/base/version.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

constexpr SavedFormat format{"prognosa-trajectories", 1, "trajectory model", "prognosa trajectories ... -o FILE"};

Pace pace_from_json(const Json& json) {
  Pace pace{.first_day = json.at("first_day"),
            .daily_mean = json.at("daily_mean"),
            .mean = list_of_size<double>(json, "mean", Pace::grid_size),
            .eigenvalues = json.at("eigenvalues"),
            .error_variance = json.at("error_variance"),
            .kept = json.at("components")};
  pace.functions = matrix_from_json(json.at("eigenfunctions"), pace.eigenvalues.size(), Pace::grid_size);
  require_intact(pace.daily_mean.size() > 1 && pace.first_day < 0 && pace.first_day > -100'000, "days");
  require_intact(pace.kept > 0 && pace.kept <= pace.eigenvalues.size() && std::ranges::min(pace.eigenvalues) > 0 &&
                     pace.error_variance > 0,
                 "components");
  return pace;
}

}  // namespace

std::string trajectory_file_text(const TrajectoryModel& model) {
  const Pace& pace = model.pace;
  Json json = format.start();
  json.update({{"prognosa", version},
               {"options", model.settings.values()},
               {"unit", model.unit},
               {"predictor", model.predictor},
               {"least", model.range.least},
               {"greatest", model.range.greatest},
               {"first_day", pace.first_day},
               {"daily_mean", pace.daily_mean},
               {"mean", pace.mean},
               {"eigenvalues", pace.eigenvalues},
               {"eigenfunctions", matrix_to_json(pace.functions)},
               {"error_variance", pace.error_variance},
               {"components", pace.kept}});
  for (const MixturePart& part : model.mixture.parts)
    json["clusters"].push_back(
        {{"share", part.share}, {"mean", part.mean}, {"covariance", matrix_to_json(part.covariance)}});
  return json.dump() + '\n';
}

TrajectoryModel read_trajectory_file(const std::string& file) {
  TrajectoryModel model;
  format.read(file, [&](const Json& json) {
    for (const auto& [name, text] : json.at("options").items()) model.settings.set(name, text);
    model.settings.check(combine({option::trajectory::of_curves(), {&option::trajectory::align}}), "it");
    model.unit = json.at("unit");
    model.predictor = json.at("predictor");
    model.range = {json.at("least"), json.at("greatest")};
    model.pace = pace_from_json(json);
    const std::size_t size = model.pace.kept;
    for (const Json& saved : json.at("clusters")) {
      const MixturePart& part =
          model.mixture.parts.emplace_back(saved.at("share"), list_of_size<double>(saved, "mean", size),
                                           matrix_from_json(saved.at("covariance"), size, size));
      require_intact(part.share > 0 && Cholesky(part.covariance).rank() == size, "clusters");
    }
    require_intact(!model.mixture.parts.empty(), "clusters");
  });
  return model;
}

}  // namespace prognosa
